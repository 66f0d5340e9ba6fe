extends TestCase

const FOUR := PathGrid.DIAGONAL_MODE_NEVER
const EIGHT := PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
const ZERO := Vector2i.ZERO


func test_a_route_holds_every_cell_and_its_costs() -> void:
	var grid := PathGrid.from_text("93.\n##2")
	grid.cell_size = Vector2(10, 20)
	var route := grid.find_route(ZERO, Vector2i(2, 1))
	check(route.is_found())
	check_equal([route.status, route.reason], [PathRoute.STATUS_FOUND, PathRoute.REASON_NONE])
	check_equal([route.size(), route.cost, route.revision], [4, 6.0, grid.get_revision()])
	check_equal(route.get_cells(), [ZERO, Vector2i(1, 0), Vector2i(2, 0), Vector2i(2, 1)])
	check_equal(route.get_cell(3), Vector2i(2, 1))
	check_equal(route.get_costs(), PackedFloat64Array([0, 3, 4, 6]))
	check_equal(route.get_nodes(), PackedInt64Array([0, 1, 2, 5]))
	check_equal(route.get_points()[3], Vector2(25, 30))
	check_equal(route.get_points_3d()[3], Vector3(25, 0, 30))


func test_a_route_never_changes() -> void:
	var grid := PathGrid.from_text("...")
	var route := grid.find_route(ZERO, Vector2i(2, 0))
	route.get_cells().clear()
	grid.set_cost(Vector2i(1, 0), 7.0)
	grid.region = Rect2i(-5, -5, 20, 20)
	grid.cell_size = Vector2(8, 8)
	grid = null
	check_equal(route.get_costs(), PackedFloat64Array([0, 1, 2]))
	check_equal(route.get_nodes(), PackedInt64Array([0, 1, 2]))
	check_equal(route.get_points()[2], Vector2(2.5, 0.5))


func test_an_index_out_of_range_is_misuse() -> void:
	var route := PathGrid.from_text("..").find_route(ZERO, Vector2i(1, 0))
	for index: int in [-1, 2, 1 << 32]:
		var fragments: Array[String] = ["PathRoute.get_cell", str(index)]
		check_equal(expect_error(fragments, route.get_cell.bind(index)), ZERO)


func test_a_route_to_the_start_is_one_free_cell_if_that_is_open() -> void:
	var grid := PathGrid.from_text("5#")
	var route := grid.find_route(ZERO, ZERO)
	check_equal([route.get_cells(), route.cost], [[ZERO], 0.0])
	_check_none(grid.find_route(Vector2i(1, 0), Vector2i(1, 0)), PathRoute.REASON_START_BLOCKED)


func test_no_route_comes_with_a_reason() -> void:
	var grid := PathGrid.from_text(".#.")
	_check_none(grid.find_route(Vector2i(1, 0), ZERO), PathRoute.REASON_START_BLOCKED)
	_check_none(grid.find_route(Vector2i.MIN, ZERO), PathRoute.REASON_START_BLOCKED)
	_check_none(grid.find_route(ZERO, Vector2i(1, 0)), PathRoute.REASON_GOAL_BLOCKED)
	_check_none(grid.find_route(ZERO, Vector2i.MAX), PathRoute.REASON_GOAL_BLOCKED)
	_check_none(grid.find_route(ZERO, Vector2i(2, 0)), PathRoute.REASON_UNREACHABLE)


func test_a_road_that_costs_less_than_one_is_taken() -> void:
	var grid := PathGrid.from_text(".....\nrrrrr", FOUR, {"r": 0.25})
	check_near(grid.find_route(ZERO, Vector2i(4, 0)).cost, 2.25)


func test_mud_is_walked_round() -> void:
	var grid := PathGrid.from_text(".....\n.999.\n.....", EIGHT)
	check_near(grid.find_route(Vector2i(0, 1), Vector2i(4, 1)).cost, 2 + 2 * sqrt(2))


func test_a_big_cost_is_only_deep_mud_but_infinity_is_a_wall() -> void:
	var grid := PathGrid.from_text("...")
	grid.set_cost(Vector2i(1, 0), 1e9)
	check_equal(grid.find_route(ZERO, Vector2i(2, 0)).cost, 1e9 + 1)
	grid.set_cost(Vector2i(1, 0), INF)
	_check_none(grid.find_route(ZERO, Vector2i(2, 0)), PathRoute.REASON_UNREACHABLE)


func test_a_diagonal_wall_leaks_only_when_asked_to() -> void:
	var grid := PathGrid.from_text("..#\n.#.\n#..")
	for mode: int in [FOUR, EIGHT, PathGrid.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE]:
		grid.diagonal_mode = mode as PathGrid.DiagonalMode
		_check_none(grid.find_route(ZERO, Vector2i(2, 2)), PathRoute.REASON_UNREACHABLE)
	grid.diagonal_mode = PathGrid.DIAGONAL_MODE_ALWAYS
	check(grid.find_route(ZERO, Vector2i(2, 2)).is_found())


func test_a_diagonal_step_costs_its_length_times_the_cell() -> void:
	var grid := PathGrid.from_text(".9\n93", EIGHT)
	check_near(grid.find_route(ZERO, Vector2i.ONE).cost, 3 * sqrt(2))
	grid.diagonal_cost = 1.0
	check_equal(grid.find_route(ZERO, Vector2i.ONE).cost, 3.0)


func test_on_open_ground_the_route_is_the_line() -> void:
	var line := LineTools.get_line_cells(ZERO, Vector2i(4, 4), LineTools.LINE_ORTHOGONAL)
	var grid := PathGrid.create(Rect2i(0, 0, 5, 5))
	check_equal(grid.find_route(ZERO, Vector2i(4, 4)).get_cells(), line)


func test_a_line_route_walks_the_line_of_the_grid_s_directions() -> void:
	var goal := Vector2i(4, 2)
	var lines := {FOUR: LineTools.LINE_ORTHOGONAL, EIGHT: LineTools.LINE_DIAGONAL}
	for mode: PathGrid.DiagonalMode in lines:
		var grid := PathGrid.from_text(".9...\n.999.\n...9.", mode)
		var line := LineTools.get_line_cells(ZERO, goal, lines[mode])
		check_equal(grid.find_line_route(ZERO, goal).get_cells(), line)
		check(grid.find_route(ZERO, goal).cost < grid.find_line_route(ZERO, goal).cost)


func test_a_line_is_as_cheap_within_a_billionth() -> void:
	var goal := Vector2i(4, 4)
	var line := LineTools.get_line_cells(ZERO, goal, LineTools.LINE_ORTHOGONAL)
	var grid := PathGrid.create(Rect2i(0, 0, 5, 5))
	grid.set_cost(line[4], 1.0 + 4e-9)
	check_equal(grid.find_route(ZERO, goal).get_cells(), line)
	grid.set_cost(line[4], 1.0 + 1e-4)
	check_equal(grid.find_route(ZERO, goal).cost, 8.0)


func test_a_line_route_pays_any_price_but_stops_at_a_wall() -> void:
	var grid := PathGrid.from_text(".9.#.\n.....")
	check_equal(grid.find_line_route(ZERO, Vector2i(2, 0)).cost, 10.0)
	_check_none(grid.find_line_route(ZERO, Vector2i(4, 0)), PathRoute.REASON_UNREACHABLE)
	var options := PathOptions.new()
	options.allow_partial = true
	var route := grid.find_line_route(ZERO, Vector2i(4, 0), options)
	check_equal([route.status, route.size()], [PathRoute.STATUS_PARTIAL, 3])


func test_costs_match_the_engine_on_random_maps() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for round_index in 40:
		var astar := AStarGrid2D.new()
		astar.region = Rect2i(-40, -6, 80, 12)
		astar.diagonal_mode = round_index % 4 as AStarGrid2D.DiagonalMode
		astar.update()
		var grid := PathGrid.create(astar.region, round_index % 4 as PathGrid.DiagonalMode)
		for _edit in 200:
			var cell := Vector2i(random.randi_range(-39, 38), random.randi_range(-6, 5))
			var cost := random.randi_range(0, 3)
			grid.set_cost(cell, cost)
			astar.set_point_solid(cell, cost == 0)
			astar.set_point_weight_scale(cell, cost)
		var theirs := astar.get_id_path(Vector2i(-40, -6), Vector2i(39, 2))
		var expected := INF if theirs.is_empty() else 0.0
		for index in range(1, theirs.size()):
			expected += theirs[index].distance_to(theirs[index - 1]) * grid.get_cost(theirs[index])
		check_near(grid.find_route(Vector2i(-40, -6), Vector2i(39, 2)).cost, expected, 1e-3)


func _check_none(route: PathRoute, reason: PathRoute.Reason) -> void:
	check_equal([route.status, route.reason], [PathRoute.STATUS_NO_ROUTE, reason])
	check_equal([route.size(), route.cost, route.is_found()], [0, INF, false])
	check(route.get_cells().is_empty() and route.get_points().is_empty())
