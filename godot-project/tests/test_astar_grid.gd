extends TestCase

const REGION := Rect2i(-9, -6, 24, 70)

var _random := RandomNumberGenerator.new()


func test_random_maps_give_the_engines_costs_and_points() -> void:
	_random.seed = 8
	for mode in AStarGrid2D.DIAGONAL_MODE_MAX:
		for shape in AStarGrid2D.CELL_SHAPE_MAX:
			for heuristic in AStarGrid2D.HEURISTIC_MAX:
				var astar := _random_astar(mode, shape, heuristic)
				var grid := PathGrid.from_astar_grid(astar)
				for _query in 15:
					_compare(astar, grid, _random_open_cell(astar), _random_open_cell(astar))


func test_weights_clamp_and_walls_remember_theirs() -> void:
	var astar := AStarGrid2D.new()
	astar.region = Rect2i(0, 0, 3, 1)
	astar.update()
	astar.set_point_weight_scale(Vector2i(0, 0), 0.0)
	astar.set_point_weight_scale(Vector2i(1, 0), INF)
	astar.set_point_weight_scale(Vector2i(2, 0), 2.5)
	astar.set_point_solid(Vector2i(2, 0))
	var grid := PathGrid.from_astar_grid(astar)
	check_equal(Array(grid.get_costs(grid.region)), [0.001, 1e9, 0.0])
	grid.set_solid(Vector2i(2, 0), false)
	check_equal(grid.get_cost(Vector2i(2, 0)), 2.5)


func test_what_cannot_be_read_is_one_error() -> void:
	var astar := AStarGrid2D.new()
	_check_refused(null, "null")
	_check_refused(astar, "16384")
	astar.region = REGION
	_check_refused(astar, "update()")
	astar.update()
	astar.set_point_weight_scale(Vector2i(2, 3), NAN)
	_check_refused(astar, "(2, 3)")
	astar.cell_size = Vector2.ZERO
	astar.update()
	_check_refused(astar, "cell_size")


func _check_refused(astar: AStarGrid2D, cause: String) -> void:
	var read := func() -> PathGrid: return PathGrid.from_astar_grid(astar)
	check(not expect_error(["PathGrid.from_astar_grid", cause], read))


func _random_astar(mode: int, shape: int, heuristic: int) -> AStarGrid2D:
	var astar := AStarGrid2D.new()
	astar.region = REGION
	astar.diagonal_mode = mode as AStarGrid2D.DiagonalMode
	astar.cell_shape = shape as AStarGrid2D.CellShape
	astar.default_compute_heuristic = heuristic as AStarGrid2D.Heuristic
	astar.default_estimate_heuristic = heuristic as AStarGrid2D.Heuristic
	astar.cell_size = Vector2(_random.randf_range(1, 64), _random.randf_range(1, 64))
	astar.offset = Vector2(_random.randf_range(-99, 99), _random.randf_range(-99, 99))
	astar.update()
	for _edit in 400:
		astar.set_point_weight_scale(_random_open_cell(astar), _random.randf_range(1, 6))
		astar.set_point_solid(_random_open_cell(astar))
	return astar


func _random_open_cell(astar: AStarGrid2D) -> Vector2i:
	var cell := REGION.position + Vector2i(_random.randi(), _random.randi()).abs() % REGION.size
	return _random_open_cell(astar) if astar.is_point_solid(cell) else cell


func _compare(astar: AStarGrid2D, grid: PathGrid, from: Vector2i, to: Vector2i) -> void:
	var route := grid.find_route(from, to)
	var cells := astar.get_id_path(from, to)
	check_equal(route.is_found(), not cells.is_empty())
	if not route.is_found():
		return
	var diagonal: float = [sqrt(2), 2.0, sqrt(2), 1.0][astar.default_compute_heuristic]
	var cost := 0.0
	for index in range(1, cells.size()):
		var is_diagonal := cells[index].distance_squared_to(cells[index - 1]) == 2
		cost += astar.get_point_weight_scale(cells[index]) * (diagonal if is_diagonal else 1.0)
	check_near(route.cost, cost, 1e-5 * cost)
	var points := route.get_points()
	for index in route.size():
		check_near(points[index], astar.get_point_position(route.get_cell(index)), 1e-3)
