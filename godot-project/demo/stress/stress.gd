class_name Stress
extends Control
## Draws the horde with a MultiMesh, lets the player edit its map, and shows what a frame costs.

const BRUSH_RADIUS := 2
const WALL_THRESHOLD := 0.22
## Floats for each instance in a 2D MultiMesh's buffer, and where its position is among them.
const STRIDE := 8
const X := 3
const Y := 7

var horde := Horde.new()

var _picture := Image.create_empty(
	Horde.REGION.size.x, Horde.REGION.size.y, false, Image.FORMAT_RGBA8
)
var _buffer := PackedFloat32Array()
var _is_edited := true
## Milliseconds, smoothed over frames.
var _pathfinding := 0.0
var _moving := 0.0

@onready var _multimesh: MultiMesh = %Monsters.multimesh


func _ready() -> void:
	%Map.texture = ImageTexture.create_from_image(_picture)
	%Stage.stroked.connect(_on_stroked)
	%NewMap.pressed.connect(_generate.bind(WALL_THRESHOLD))
	%Clear.pressed.connect(_generate.bind(INF))
	_multimesh.instance_count = Horde.COUNT
	for index in Horde.COUNT:
		_buffer.append_array([1, 0, 0, 0, 0, 1, 0, 0])
	_generate(WALL_THRESHOLD)


func _process(delta: float) -> void:
	var start := Time.get_ticks_usec()
	horde.advance(delta)
	var positions := horde.positions
	for index in Horde.COUNT:
		_buffer[index * STRIDE + X] = positions[index].x
		_buffer[index * STRIDE + Y] = positions[index].y
	_multimesh.buffer = _buffer
	_report(horde.pathfinding_time / 1000.0, (Time.get_ticks_usec() - start) / 1000.0)
	if _is_edited:
		%Map.texture.update(_picture)
		_is_edited = false


func _report(pathfinding: float, total: float) -> void:
	_pathfinding = lerpf(_pathfinding, pathfinding, 0.1)
	_moving = lerpf(_moving, total - pathfinding, 0.1)
	%Pathfinding.text = "%.2f ms" % _pathfinding
	%Moving.text = "%.2f ms" % _moving
	%Frames.text = "%d" % Engine.get_frames_per_second()
	%Arrivals.text = str(horde.arrivals)
	if _is_edited:
		%Rebuild.text = "%.2f ms" % pathfinding


## Builds walls wherever a new noise is above `threshold`.
func _generate(threshold: float) -> void:
	var noise := FastNoiseLite.new()
	noise.seed = randi()
	noise.frequency = 0.06
	noise.fractal_octaves = 2
	for cell in LineTools.get_disc_cells(Horde.GOAL, Horde.SPAWN_RADIUS + 1):
		_picture.set_pixelv(cell, Palette.FLOOR.darkened(0.3))
		_set_wall(cell, noise.get_noise_2dv(cell) > threshold)
	horde.populate()


func _set_wall(cell: Vector2i, is_wall: bool) -> void:
	if horde.set_wall(cell, is_wall):
		_picture.set_pixelv(cell, (Palette.STONE if is_wall else Palette.FLOOR).darkened(0.3))
		_is_edited = true


func _on_stroked(from: Vector2, to: Vector2, erases: bool, _is_click: bool) -> void:
	for center in LineTools.get_line_cells(from.floor(), to.floor()):
		for cell in LineTools.get_disc_cells(center, BRUSH_RADIUS):
			_set_wall(cell, not erases)
