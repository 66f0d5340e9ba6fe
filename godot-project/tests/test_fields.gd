extends TestCase
## Fields, ranges and questions of reach, as a script sees them.

const EIGHT := PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
const CORNER := Vector2i.ZERO


func test_a_field_leads_to_the_best_goal() -> void:
	var field := PathGrid.from_text("..3...#.").create_field([CORNER, Vector2i(5, 0)])
	check_equal(field.status, PathRoute.STATUS_FOUND)
	check_equal(_row_costs(field, 8), [0.0, 1.0, 2.0, 2.0, 1.0, 0.0, INF, INF])
	check_equal(field.get_cells().size(), 6)
	check_equal(field.get_next_cell(Vector2i(3, 0)), Vector2i(4, 0))
	check_equal(field.get_next_cell(Vector2i(7, 0)), Vector2i(7, 0))
	check_equal(field.get_route(Vector2i(2, 0)).get_costs(), PackedFloat64Array([0, 1, 2]))
	check_equal(field.get_route(Vector2i(6, 0)).reason, PathRoute.REASON_START_BLOCKED)
	check_equal(field.get_route(Vector2i(7, 0)).reason, PathRoute.REASON_UNREACHABLE)


func test_a_low_starting_cost_draws_units_past_another_goal() -> void:
	var field := PathGrid.from_text("....").create_field([CORNER, Vector2i(3, 0)], null, [0, -5])
	check_equal(_row_costs(field, 4), [-2.0, -3.0, -4.0, -5.0])
	check_equal(field.get_route(CORNER).cost, 3.0)
	check_equal(field.get_direction(Vector2(0.5, 0.5)), Vector2.RIGHT)


func test_a_flee_map_leads_past_the_threat_out_of_a_dead_end() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 40, 1))
	var chase := grid.create_field([Vector2i(2, 0)])
	var cells := chase.get_cells()
	var costs := cells.map(func(cell: Vector2i) -> float: return -1.2 * chase.get_cost(cell))
	var flee := grid.create_field(cells, null, costs)
	check_equal(flee.get_route(Vector2i(1, 0)).get_cells().back(), Vector2i(39, 0))


func test_without_an_open_goal_nothing_is_in_reach() -> void:
	for grid: PathGrid in [PathGrid.from_text("#."), PathGrid.new()]:
		for field: PathField in [grid.create_field([]), grid.create_field([CORNER])]:
			check_equal(field.status, PathRoute.STATUS_FOUND)
			_check_empty(field)
		_check_empty(grid.find_range(CORNER, 5.0))
		check(not grid.is_reachable(CORNER, CORNER))
		check(not grid.would_block([CORNER], [CORNER], [CORNER]))
	check_equal(PathGrid.new().find_nearest_open(Vector2i(3, 4)), Vector2i(3, 4))


func test_a_range_pays_for_the_cells_that_it_enters() -> void:
	var field := PathGrid.from_text("9.3..").find_range(CORNER, 5.0)
	check_equal(_row_costs(field, 5), [0.0, 1.0, 4.0, 5.0, INF])
	check_equal(field.get_route(Vector2i(1, 0)).get_cells(), [CORNER, Vector2i(1, 0)])
	check_equal(field.get_next_cell(Vector2i(3, 0)), Vector2i(2, 0))
	check_equal(field.get_direction(Vector2(3.5, 0.5)), Vector2.LEFT)
	check_equal(field.get_route(Vector2i(4, 0)).reason, PathRoute.REASON_TOO_COSTLY)


func test_a_field_follows_edits_resizes_and_the_layout() -> void:
	var grid := PathGrid.from_text("...")
	var field := grid.create_field([CORNER])
	grid.set_solid(Vector2i(1, 0))
	check_equal(field.get_cost(Vector2i(2, 0)), INF)
	grid.region = Rect2i(-1, -1, 4, 2)
	check_equal(field.get_cost(Vector2i(2, 0)), 4.0)
	grid.cell_size = Vector2(16, 8)
	check_equal(field.get_direction(Vector2(40, 4)), Vector2.UP)
	grid = null
	check_equal(field.get_cells().size(), 7)


func test_a_field_keeps_the_options_that_it_began_with() -> void:
	var grid := PathGrid.from_text("...")
	var options := PathOptions.new()
	var field := grid.create_field([CORNER], options)
	options.blocked_cells.append(Vector2i(1, 0))
	grid.set_cost(Vector2i(1, 0), 2.0)
	check_equal(field.get_cost(Vector2i(2, 0)), 3.0)


func test_at_a_link_the_direction_is_zero_and_the_next_cell_its_exit() -> void:
	var grid := PathGrid.from_text(".#..")
	grid.add_link(Vector2i(2, 0), CORNER, 4.0)
	var field := grid.create_field([CORNER])
	check_equal(field.get_direction(Vector2(2.5, 0.5)), Vector2.ZERO)
	check_equal(field.get_next_cell(Vector2i(2, 0)), CORNER)
	check(grid.is_reachable(Vector2i(3, 0), CORNER))
	check(not grid.is_reachable(CORNER, Vector2i(3, 0)))


func test_a_crowd_arrives_through_scattered_walls() -> void:
	for mode: PathGrid.DiagonalMode in [1, 2, 3]:
		var grid := _scattered(mode, 0.2)
		var field := grid.create_field([CORNER])
		var positions := PackedVector2Array(field.get_cells().map(grid.cell_to_world))
		var is_clear := true
		for _frame in 250:
			var directions := field.get_directions(positions)
			for index in positions.size():
				positions[index] += directions[index] * 4.0
				is_clear = is_clear and not grid.is_solid(grid.world_to_cell(positions[index]))
		check(is_clear and positions.size() > 200)
		check_equal(Array(positions).map(grid.world_to_cell).count(CORNER), positions.size())


func test_on_open_ground_a_direction_points_at_the_goal() -> void:
	var grid := _scattered(EIGHT, 0.0)
	var position := Vector2(-140.3, 51.9)
	var wanted := position.direction_to(grid.cell_to_world(CORNER))
	check_near(grid.create_field([CORNER]).get_direction(position), wanted)


func test_in_a_wall_the_direction_is_to_the_cheapest_neighbour() -> void:
	var grid := PathGrid.from_text("#.#\n.#.\n#.#")
	var sides: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]
	var goals := sides.map(func(side: Vector2i) -> Vector2i: return Vector2i.ONE + side)
	for cheapest in sides.size():
		var costs := PackedFloat64Array([5, 5, 5, 5])
		costs[cheapest] = 2.0
		var direction := grid.create_field(goals, null, costs).get_direction(Vector2(1.5, 1.5))
		check_near(direction, Vector2(sides[cheapest]))


func test_would_block_edits_nothing() -> void:
	var grid := PathGrid.from_text(".#.\n...\n...")
	var goal := Vector2i(2, 0)
	var revision := grid.get_revision()
	check(not grid.would_block([Vector2i(1, 1)], [CORNER], [goal]))
	check(grid.would_block([Vector2i(1, 1), Vector2i(1, 2)], [CORNER], [goal]))
	check(grid.would_block([goal], [CORNER], [goal]))
	check_equal(grid.get_revision(), revision)


func test_covering_an_end_blocks_unless_the_unit_breaks_walls() -> void:
	var grid := PathGrid.from_text("...")
	var goal := Vector2i(2, 0)
	var sapper := PathOptions.new()
	sapper.solid_cost = 5.0
	for end: Vector2i in [CORNER, goal]:
		check(grid.would_block([end], [CORNER], [goal]))
		check(not grid.would_block([end], [CORNER], [goal], sapper))
	check(not grid.would_block([goal], [CORNER], [goal, Vector2i(1, 0)]))


func test_questions_honour_max_cost_and_like_fields_ignore_max_items() -> void:
	var grid := PathGrid.from_text("...\n...")
	var goal := Vector2i(2, 0)
	var options := PathOptions.new()
	options.max_items = 1
	for max_cost: float in [1.0, 2.0, 4.0, INF]:
		options.max_cost = max_cost
		check_equal(grid.is_reachable(CORNER, goal, options), max_cost >= 2.0)
		check_equal(grid.would_block([Vector2i(1, 0)], [CORNER], [goal], options), max_cost == 2.0)
		check_equal(grid.find_range(CORNER, 9.0, options).get_cost(goal) < INF, max_cost >= 2.0)
		check_equal(grid.create_field([goal], options).get_route(CORNER).is_found(), max_cost >= 2)


func test_a_large_agent_is_steered_by_its_centre() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 12, 12), EIGHT)
	var tank := PathOptions.new()
	tank.agent_size = 2
	var field := grid.create_field([CORNER], tank)
	check_equal(field.get_direction(Vector2(1.4, 1.4)), Vector2.ZERO)
	check_near(field.get_direction(Vector2(9, 7)), Vector2(-0.8, -0.6))


func test_the_nearest_open_cell_fits_the_unit() -> void:
	var grid := PathGrid.from_text("#.#..\n###..")
	var tank := PathOptions.new()
	tank.agent_size = 2
	check_equal(grid.find_nearest_open(CORNER), Vector2i(1, 0))
	check_equal(grid.find_nearest_open(CORNER, tank), Vector2i(3, 0))
	tank.agent_size = 3
	check_equal(grid.find_nearest_open(CORNER, tank), CORNER)


func test_threads_share_a_field_while_its_grid_is_edited() -> void:
	var grid := PathGrid.from_text("....\n....")
	var field := grid.create_field([CORNER])
	var far := Vector2i(3, 0)
	var ask := func() -> bool:
		for _round in 2000:
			if field.get_route(far).cost not in [3.0, 5.0] or not grid.is_reachable(far, CORNER):
				return false
		return true
	var threads: Array[Thread] = [Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(ask)
	for index in 4000:
		grid.set_solid(Vector2i(1, 0), index % 2 == 0)
	for thread in threads:
		check(thread.wait_to_finish())


func test_misuse_gives_one_error_and_a_failed_field() -> void:
	var grid := PathGrid.from_text("..")
	var failed: Array[PathField] = [
		expect_error(["create_field", "goals[0]", "Vector2i"], grid.create_field.bind([1.5])),
		expect_error(["2 goal_costs"], grid.create_field.bind([CORNER], null, [1.0, 2.0])),
		expect_error(["goal_costs[0]", "finite"], grid.create_field.bind([CORNER], null, [NAN])),
		expect_error(["find_range", "-1", "0 or more"], grid.find_range.bind(CORNER, -1.0)),
		expect_error(["find_range", "NaN"], grid.find_range.bind(CORNER, NAN)),
		PathField.new(),
	]
	for field in failed:
		check_equal(field.status, PathRoute.STATUS_FAILED)
		check_equal(field.get_route(CORNER).status, PathRoute.STATUS_FAILED)
		_check_empty(field)
	check(not expect_error(["would_block", "starts[0]"], grid.would_block.bind([], [null], [])))


func test_a_position_must_be_finite() -> void:
	var field := PathGrid.from_text("..").create_field([CORNER])
	var lost := Vector2(NAN, 0.0)
	check_equal(expect_error(["position", "finite"], field.get_direction.bind(lost)), Vector2.ZERO)
	var positions := PackedVector2Array([Vector2.ONE, lost])
	check(expect_error(["positions[1]", "finite"], field.get_directions.bind(positions)).is_empty())


func _check_empty(field: PathField) -> void:
	check(field.get_cells().is_empty())
	check_equal(field.get_cost(CORNER), INF)
	check_equal(field.get_next_cell(Vector2i.ONE), Vector2i.ONE)
	check_equal(field.get_directions([Vector2(0.5, 0.5)]), PackedVector2Array([Vector2.ZERO]))


func _row_costs(field: PathField, width: int) -> Array:
	return range(width).map(func(x: int) -> float: return field.get_cost(Vector2i(x, 0)))


func _scattered(mode: PathGrid.DiagonalMode, share: float) -> PathGrid:
	var grid := PathGrid.create(Rect2i(-10, -10, 21, 21), mode)
	grid.cell_size = Vector2(16, 16)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for cell in LineTools.get_disc_cells(CORNER, 10):
		grid.set_solid(cell, cell.length() > 2.0 and random.randf() < share)
	return grid
