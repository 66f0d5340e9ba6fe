extends Node2D
## Click for the cheapest route round walls and mud. Click the gate to open or shut it.

const MAP := """
..........#.............
..........#....######...
...4444...#....#....#...
..444444..#....#....#...
..444444..#....######...
...4444...#.............
..........#......444....
.####.....#.....44444...
....#.....#......444....
....#.....#.............
....#...................
"""
const GATE := Vector2i(10, 3)

var _grid := PathGrid.from_text(MAP, PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
var _start := Vector2i(0, 3)
var _goal := Vector2i(13, 1)
var _route: PathRoute


func _ready() -> void:
	_grid.cell_size = Vector2(42, 42)
	_find_route()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		var cell := _grid.world_to_cell(make_input_local(event).position)
		if cell == GATE and event.button_index == MOUSE_BUTTON_LEFT:
			_grid.set_solid(GATE, not _grid.is_solid(GATE))
		elif event.button_index == MOUSE_BUTTON_LEFT:
			_goal = cell
		elif event.button_index == MOUSE_BUTTON_RIGHT:
			_start = cell
		_find_route()


func _find_route() -> void:
	_route = _grid.find_route(_start, _goal)
	match _route.reason:
		PathRoute.REASON_NONE:
			%Status.text = "%d steps, at a cost of %.1f" % [_route.size() - 1, _route.cost]
		PathRoute.REASON_UNREACHABLE:
			%Status.text = "No route: the goal cannot be reached"
		PathRoute.REASON_START_BLOCKED:
			%Status.text = "No route: the start is blocked"
		PathRoute.REASON_GOAL_BLOCKED:
			%Status.text = "No route: the goal is blocked"
	queue_redraw()


func _draw() -> void:
	for node in _grid.region.get_area():
		var cell := _grid.node_to_cell(node)
		var ground := Color("664626") if _grid.get_cost(cell) > 1.0 else Color("1a2242")
		draw_rect(_square(cell), Color("8293c4") if _grid.is_solid(cell) else ground)
	draw_rect(_square(GATE).grow(-2), Color("c07bff"), false, 4.0)
	if _route.size() > 1:
		draw_polyline(_route.get_points(), Color("ffc83d"), 4.0, true)
	draw_circle(_grid.cell_to_world(_start), 12.0, Color("4fdcff"))
	draw_circle(
		_grid.cell_to_world(_goal), 12.0, Color("ffc83d" if _route.is_found() else "ff5470")
	)


func _square(cell: Vector2i) -> Rect2:
	return Rect2(Vector2(cell) * _grid.cell_size, _grid.cell_size).grow(-1)
