extends Node2D
## A turn of a tactics game: where a unit can move, and how far it gets toward a cell beyond that.

const MAP := """
........#...........
........#....33.....
..33....#...3333....
..33.........33.....
........#...........
........#......##...
........#......##...
....................
....................
........#....333....
"""
const MOVEMENT := 7.0
const CELL := 46.0

var _grid := PathGrid.from_text(MAP)
## Each unit's footprint.
var _units: Array[Rect2i] = [Rect2i(5, 4, 2, 2), Rect2i(6, 2, 1, 1), Rect2i(11, 5, 1, 1)]
var _active := 0
var _options := PathOptions.new()
var _range: PathField
var _route: PathRoute


func _ready() -> void:
	_grid.cell_size = Vector2(CELL, CELL)
	_options.max_cost = MOVEMENT
	_options.allow_partial = true
	_begin_turn()
	_aim_at(Vector2i(17, 7))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		var cell := _grid.world_to_cell(make_input_local(event).position)
		_aim_at(cell)
		if event.is_pressed() and event.button_index == MOUSE_BUTTON_LEFT:
			_units[_active].position = _route.get_cell(_route.size() - 1)
			_active = (_active + 1) % _units.size()
			_begin_turn()
			_aim_at(cell)


func _begin_turn() -> void:
	var unit := _units[_active]
	_options.agent_size = unit.size.x
	_options.blocked_cells.clear()
	for other in _units:
		if other != unit:
			_options.blocked_cells.append_array(_cells_of(other))
	_range = _grid.find_range(unit.position, MOVEMENT, _options)


func _aim_at(goal: Vector2i) -> void:
	_route = _grid.find_route(_units[_active].position, goal, _options)
	var outcome := "Arrives" if _route.is_found() else "Gets part of the way"
	%Status.text = "%s, for %d of %d movement points" % [outcome, _route.cost, MOVEMENT]
	queue_redraw()


func _cells_of(footprint: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y in footprint.size.y:
		for x in footprint.size.x:
			cells.append(footprint.position + Vector2i(x, y))
	return cells


func _draw() -> void:
	var size := _units[_active].size
	var in_range := {}
	for corner in _range.get_cells():
		for cell in _cells_of(Rect2i(corner, size)):
			in_range[cell] = true
	for cell in _cells_of(_grid.region):
		var color := Color("664626") if _grid.get_cost(cell) > 1.0 else Color("1a2242")
		color = color.lerp(Color("4fdcff"), 0.25 if in_range.has(cell) else 0.0)
		draw_rect(
			_pixels(Rect2i(cell, Vector2i.ONE)), Color("8293c4") if _grid.is_solid(cell) else color
		)
	var plan := Color("ffc83d" if _route.is_found() else "ff5470")
	if _route.size() > 1:
		draw_polyline(_route.get_points(), plan, 4.0, true)
	draw_rect(_pixels(Rect2i(_route.get_cell(_route.size() - 1), size)), plan, false, 3.0)
	for unit in _units:
		var fill := Color("4fdcff" if unit == _units[_active] else "c07bff")
		draw_circle(_pixels(unit).get_center(), unit.size.x * CELL * 0.38, fill)


func _pixels(cells: Rect2i) -> Rect2:
	return Rect2(cells.position * CELL, cells.size * CELL).grow(-1)
