extends TestCase

var _view := PathGridView.new()
var _draws := 0


func test_it_draws_again_after_each_change_and_only_then() -> void:
	var grid := PathGrid.create(Rect2i(-4, -4, 30, 30))
	grid.set_cost(Vector2i.ONE, 3.0)
	var search := grid.begin_search(Vector2i.ZERO, Vector2i(20, 9))
	_view.draw.connect(func() -> void: _draws += 1)
	add_child(_view)
	await frames(2)
	var changes: Array[Callable] = [
		_view.set_grid.bind(grid),
		_view.set_search.bind(search),
		search.step.bind(20),
		_view.set_route.bind(grid.find_route(Vector2i.ZERO, Vector2i(5, 5))),
		_view.set_field.bind(grid.create_field([Vector2i.ZERO])),
		_view.set_show_cell_lines.bind(false),
		grid.set_solid.bind(Vector2i(2, 2)),
		grid.set_step_blocked.bind(Vector2i.ZERO, Vector2i.RIGHT),
		grid.add_link.bind(Vector2i.ZERO, Vector2i(9, 9), 1.0),
		grid.set_cell_shape.bind(PathGrid.CELL_SHAPE_ISOMETRIC_DOWN),
		grid.set_region.bind(Rect2i(1, 1, 2, 2)),
		_view.set_grid.bind(null),
	]
	for change in changes:
		_draws = 0
		change.call()
		await frames(4)
		check_equal(_draws, 1, change.get_method())


func test_empty_and_mismatched_things_draw_without_an_error() -> void:
	var other := PathGrid.create(Rect2i(50, 50, 9, 9))
	var search := other.begin_search(Vector2i(50, 50), Vector2i(58, 53))
	search.step(10)
	_view.draw.connect(func() -> void: _draws += 1)
	_view.search = search
	add_child(_view)
	for grid: PathGrid in [PathGrid.new(), PathGrid.from_text(".")]:
		_view.grid = grid
		_view.route = grid.find_route(Vector2i.ZERO, Vector2i.ZERO)
		for field: PathField in [
			PathField.new(), grid.create_field([]), other.find_range(Vector2i(50, 50), 0)
		]:
			_view.field = field
			await frames(2)
	check_equal(_draws, 6)
