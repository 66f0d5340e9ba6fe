extends Node2D
## What can be seen from the cell under the mouse: by a fan of rays, and by shadowcasting.

const SIDE := 33
const CELL := 14.0
const RADIUS := 15
## How far to the right the second picture is.
const SHIFT := (SIDE + 3) * CELL

var _grid := PathGrid.create(Rect2i(0, 0, SIDE, SIDE))
var _origin := Vector2i(16, 16)
var _fan: Array[Vector2i]
var _shadowcast: Array[Vector2i]
var _looks := 0


func _ready() -> void:
	_grid.cell_size = Vector2(CELL, CELL)
	var random := RandomNumberGenerator.new()
	random.seed = 4
	for block in 34:
		var corner := Vector2i(random.randi() % SIDE, random.randi() % SIDE)
		_grid.fill_solid(Rect2i(corner, Vector2i(1 + random.randi() % 3, 1 + random.randi() % 3)))
	_grid.fill_solid(Rect2i(_origin, Vector2i.ONE).grow(2), false)
	%Penetration.value_changed.connect(_look.unbind(1))
	_look()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		var point: Vector2 = make_input_local(event).position
		var cell := _grid.world_to_cell(Vector2(fmod(point.x, SHIFT), point.y))
		if cell != _origin and _grid.region.has_point(cell):
			_origin = cell
			_look()


func _look() -> void:
	var penetration := int(%Penetration.value)
	_fan = LineTools.cast_ray_fan(_grid, _origin, RADIUS, penetration)
	_shadowcast = LineTools.get_visible_cells(_grid, _origin, RADIUS)
	_looks += 1
	var report := "Rays with a penetration of %d see %d cells. Shadowcasting sees %d. Update no. %d"
	%Status.text = report % [penetration, _fan.size(), _shadowcast.size(), _looks]
	queue_redraw()


func _draw() -> void:
	_draw_view(_fan, Color("ffc83d"))
	draw_set_transform(Vector2(SHIFT, 0.0))
	_draw_view(_shadowcast, Color("4fdcff"))


func _draw_view(seen: Array[Vector2i], light: Color) -> void:
	for node in _grid.region.get_area():
		var cell := _grid.node_to_cell(node)
		draw_rect(_square(cell), Color("46548a" if _grid.is_opaque(cell) else "141a35"))
	for cell in seen:
		draw_rect(_square(cell), Color(light, 0.95 if _grid.is_opaque(cell) else 0.3))
	draw_circle(_grid.cell_to_world(_origin), CELL / 2.0, Color.WHITE)


func _square(cell: Vector2i) -> Rect2:
	return Rect2(Vector2(cell) * CELL, Vector2(CELL, CELL)).grow(-0.5)
