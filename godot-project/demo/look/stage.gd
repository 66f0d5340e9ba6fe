class_name Stage
extends Control
## A window on the void. It fits `world` to its size, pans and zooms it, and reports strokes on it.

## The pointer went down, or was dragged, with `build` or with `sell` held. In world coordinates.
signal stroked(from: Vector2, to: Vector2, erases: bool, is_click: bool)

const STARS := 220
const ZOOM_STEP := 1.15
const MAX_ZOOM := 6.0
const PAN_SPEED := 600.0

@export var world: Node2D
## The part of the world that is in view before any zoom.
@export var bounds: Rect2

## Where the pointer is in the stage, or INF while it is elsewhere.
var pointer := Vector2.INF

var _zoom := 1.0
var _offset := Vector2.ZERO


func _ready() -> void:
	clip_contents = true
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	resized.connect(_place_world)
	mouse_exited.connect(func() -> void: pointer = Vector2.INF)
	_place_world()


func _process(delta: float) -> void:
	var direction := Input.get_vector("pan_left", "pan_right", "pan_up", "pan_down")
	if direction:
		_pan(-direction * PAN_SPEED * delta)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		pointer = event.position
	if event.is_action_pressed("zoom_in"):
		_zoom_by(ZOOM_STEP, pointer)
	elif event.is_action_pressed("zoom_out"):
		_zoom_by(1.0 / ZOOM_STEP, pointer)
	elif event.is_action_pressed("build") or event.is_action_pressed("sell"):
		stroked.emit(to_world(pointer), to_world(pointer), event.is_action("sell"), true)
	elif event is InputEventMouseMotion and event.button_mask:
		_drag(event.relative)
	elif event is InputEventMagnifyGesture:
		_zoom_by(event.factor, event.position)
	elif event is InputEventPanGesture:  # What a touchpad sends in place of the wheel.
		_zoom_by(pow(ZOOM_STEP, -event.delta.y), event.position)


func _draw() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for star in STARS:
		var at := Vector2(random.randf(), random.randf()) * size
		var shine := random.randf()
		draw_rect(Rect2(at, Vector2.ONE * (1.0 + shine)), Color(Palette.TEXT, 0.08 + 0.3 * shine))


func to_world(point: Vector2) -> Vector2:
	return world.transform.affine_inverse() * point


func _drag(by: Vector2) -> void:
	if Input.is_action_pressed("pan_drag"):
		_pan(by)
	elif Input.is_action_pressed("build") or Input.is_action_pressed("sell"):
		var erases := Input.is_action_pressed("sell")
		stroked.emit(to_world(pointer - by), to_world(pointer), erases, false)


func _pan(by: Vector2) -> void:
	_offset = (_offset - by / world.scale).clamp(-bounds.size / 2.0, bounds.size / 2.0)
	_place_world()


func _zoom_by(factor: float, pivot: Vector2) -> void:
	var anchor := to_world(pivot)
	_zoom = clampf(_zoom * factor, 1.0, MAX_ZOOM)
	_place_world()
	# Zooming all the way out also brings the world back to the middle.
	_pan(pivot - world.transform * anchor if _zoom > 1.0 else _offset * world.scale)


func _place_world() -> void:
	if size.x > 0.0 and size.y > 0.0:
		var fit := size / bounds.size
		world.scale = Vector2.ONE * minf(fit.x, fit.y) * _zoom
		world.position = size / 2.0 - (bounds.get_center() + _offset) * world.scale
