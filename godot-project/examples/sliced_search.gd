extends Node2D
## A search that does a little work each frame, drawn as it runs. Click to choose its goal.

const WORK_PER_FRAME := 60
const START := Vector2i(2, 16)

var _grid := PathGrid.create(Rect2i(0, 0, 72, 33), PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
var _goal := Vector2i(69, 16)
var _search: PathSearch


func _ready() -> void:
	_grid.cell_size = Vector2(14, 14)
	var hills := FastNoiseLite.new()
	hills.frequency = 0.06
	for node in _grid.region.get_area():
		var cell := _grid.node_to_cell(node)
		_grid.set_cost(cell, 1.0 + 4.0 * absf(hills.get_noise_2dv(cell)))
	_grid.fill_solid(Rect2i(20, 0, 2, 24))
	_grid.fill_solid(Rect2i(46, 9, 2, 24))
	_search = _grid.begin_search(START, _goal)


func _process(_delta: float) -> void:
	if _search.is_pending():
		_search.step(WORK_PER_FRAME)
		%Status.text = _describe_search()
		queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_goal = _grid.world_to_cell(make_input_local(event).position)
		_search = _grid.begin_search(START, _goal)  # Dropping the old search cancels it.
		%Status.text = _describe_search()
		queue_redraw()


func _describe_search() -> String:
	var state := "Searching" if _search.is_pending() else "No route"
	if _search.status == PathRoute.STATUS_FOUND:
		state = "Found, at a cost of %.1f" % _search.get_route().cost
	return (
		"%s: %d cells expanded, %d units of work"
		% [state, _search.nodes_expanded, _search.work_done]
	)


func _draw() -> void:
	for node in _grid.region.get_area():
		var cell := _grid.node_to_cell(node)
		var ground := Color("1a2242").lerp(Color("664626"), (_grid.get_cost(cell) - 1.0) / 2.5)
		draw_rect(_square(cell), Color("8293c4") if _grid.is_solid(cell) else ground)
	for cell in _search.get_visited_cells():
		draw_rect(_square(cell).grow(-3), Color("4fdcff", 0.45))
	if _search.get_route().size() > 1:
		draw_polyline(_search.get_route().get_points(), Color("ffc83d"), 4.0, true)
	draw_circle(_grid.cell_to_world(START), 9.0, Color("4fdcff"))
	draw_circle(_grid.cell_to_world(_goal), 9.0, Color("ffc83d"))


func _square(cell: Vector2i) -> Rect2:
	return Rect2(Vector2(cell) * _grid.cell_size, _grid.cell_size)
