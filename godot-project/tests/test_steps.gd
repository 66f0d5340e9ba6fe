extends TestCase
## Which steps are legal, and at what price: diagonals, ledges and links.

const ZERO := Vector2i.ZERO
const EAST := Vector2i.RIGHT
const SOUTH := Vector2i.DOWN
const CORNER := Vector2i.ONE

var _options := PathOptions.new()


func test_a_diagonal_needs_its_ways_round() -> void:
	# The walls, the blocked steps, and whether ALWAYS, AT_LEAST_ONE and ONLY_IF allow the step.
	var cases := [
		[[], [], [true, true, true]],
		[[EAST], [], [true, true, false]],
		[[EAST, SOUTH], [], [true, false, false]],
		[[], [[ZERO, EAST]], [true, true, false]],
		[[], [[EAST, CORNER]], [true, true, false]],
		[[], [[ZERO, EAST], [SOUTH, CORNER]], [false, false, false]],
		[[], [[EAST, ZERO], [CORNER, SOUTH]], [true, true, true]],
		[[SOUTH], [[ZERO, EAST]], [true, false, false]],
	]
	var modes: Array[PathGrid.DiagonalMode] = [
		PathGrid.DIAGONAL_MODE_ALWAYS,
		PathGrid.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE,
		PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES,
	]
	for case: Array in cases:
		for index in modes.size():
			var grid := PathGrid.from_text("..\n..", modes[index])
			for wall: Vector2i in case[0]:
				grid.set_solid(wall)
			for step: Array in case[1]:
				grid.set_step_blocked(step[0], step[1])
			check_equal(grid.find_route(ZERO, CORNER).size() == 2, case[2][index], str(case))


func test_a_ledge_is_one_way() -> void:
	var grid := PathGrid.from_text("..")
	grid.set_step_blocked(ZERO, EAST)
	check(grid.is_step_blocked(ZERO, EAST))
	check(not grid.find_route(ZERO, EAST).is_found())
	check(grid.find_route(EAST, ZERO).is_found())
	grid.set_step_blocked(ZERO, EAST, false)
	check(grid.find_route(ZERO, EAST).is_found())


func test_a_large_agent_neither_straddles_a_fence_nor_crosses_part_of_one() -> void:
	_options.agent_size = 2
	var grid := PathGrid.from_text("....\n....")
	grid.set_step_blocked(Vector2i(1, 1), Vector2i(2, 1))
	check_equal(grid.find_route(ZERO, EAST, _options).reason, PathRoute.REASON_GOAL_BLOCKED)
	check_equal(grid.find_route(ZERO, 2 * EAST, _options).reason, PathRoute.REASON_UNREACHABLE)


func test_a_link_is_a_one_way_portal_at_its_own_price() -> void:
	var grid := PathGrid.from_text("..#9.")
	grid.add_link(EAST, 3 * EAST, 0.5)
	check_equal(grid.find_route(ZERO, 4 * EAST).cost, 2.5)
	check(not grid.find_route(4 * EAST, ZERO).is_found())
	grid.remove_link(EAST, 3 * EAST)
	check(not grid.find_route(ZERO, 4 * EAST).is_found())


func test_a_link_replaces_a_step_takes_no_multiplier_and_can_be_repriced() -> void:
	var grid := PathGrid.from_text("..")
	_options.terrain_costs = {0: 2.0}
	for cost: float in [7.0, 0.001, 1e9]:
		grid.add_link(ZERO, EAST, cost)
		check_equal(grid.find_route(ZERO, EAST, _options).cost, cost)
		check_equal(grid.get_neighbor_count(0), 1)
	check_equal(grid.find_route(EAST, ZERO, _options).cost, 2.0)


func test_a_link_needs_both_ends_open() -> void:
	var grid := PathGrid.from_text("..#..")
	grid.add_link(EAST, 3 * EAST, 1.0)
	for end: Vector2i in [EAST, 3 * EAST]:
		grid.set_solid(end)
		check(not grid.find_route(ZERO, 4 * EAST).is_found())
		check_equal(grid.get_step_cost(1, 3), INF)
		grid.set_solid(end, false)
		check(grid.find_route(ZERO, 4 * EAST).is_found())


func test_smoothing_keeps_the_ends_of_a_link() -> void:
	var grid := PathGrid.from_text(".........")
	grid.add_link(2 * EAST, 6 * EAST, 0.5)
	var points := grid.smooth_route(grid.find_route(ZERO, 8 * EAST))
	check_equal(Array(points).map(grid.world_to_cell), [ZERO, 2 * EAST, 6 * EAST, 8 * EAST])
