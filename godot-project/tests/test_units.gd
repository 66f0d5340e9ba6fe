extends TestCase

const EIGHT := PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
const ZERO := Vector2i.ZERO

var _options := PathOptions.new()


class Unit:
	var options: PathOptions

	func _to_string() -> String:
		return "a unit of size %d" % options.agent_size


func test_defaults() -> void:
	var defaults := {
		"max_items": 2097152,
		"max_cost": INF,
		"allow_partial": false,
		"shape": PathOptions.SHAPE_STRAIGHT,
		"agent_size": 1,
		"terrain_costs": {},
		"solid_cost": 0.0,
		"blocked_cells": [],
		"ignore_blocked_start": false,
		"ignore_blocked_goal": false,
	}
	for property: String in defaults:
		check_equal(_options.get(property), defaults[property], property)


func test_a_partial_route_is_the_cheapest_to_the_nearest_cell() -> void:
	_options.allow_partial = true
	var grid := PathGrid.from_text("...\n...\n..#", EIGHT)
	var route := grid.find_route(Vector2i(1, 0), Vector2i(2, 2), _options)
	_check_partial(route, Vector2i(2, 1), PathRoute.REASON_GOAL_BLOCKED)
	check_near(route.cost, sqrt(2))


func test_a_partial_route_walks_up_to_a_wall_an_edge_or_a_closed_door() -> void:
	_options.allow_partial = true
	_check_partial(_across("....#"), Vector2i(3, 0), PathRoute.REASON_GOAL_BLOCKED)
	_check_partial(_across("..#.."), Vector2i(1, 0), PathRoute.REASON_UNREACHABLE)
	var off_the_map := PathGrid.from_text("...").find_route(ZERO, Vector2i(3, 0), _options)
	_check_partial(off_the_map, Vector2i(2, 0), PathRoute.REASON_GOAL_BLOCKED)
	check_equal(_across("#..").status, PathRoute.STATUS_NO_ROUTE)


func test_equally_near_cells_are_told_apart_by_cost_then_y_then_x() -> void:
	_options.allow_partial = true
	var cases := [
		["...\n.#.\n...", Vector2i(2, 2), Vector2i(2, 1)],
		["...\n.#9\n...", Vector2i(2, 2), Vector2i(1, 2)],
		[".#.\n.#.\n...", Vector2i(1, 2), Vector2i(1, 2)],
		[".#.\n.#.\n.#.\n...", Vector2i(1, 3), Vector2i(0, 1)],
	]
	for case: Array in cases:
		var route := PathGrid.from_text(case[0]).find_route(case[1], Vector2i.ONE, _options)
		_check_partial(route, case[2], PathRoute.REASON_GOAL_BLOCKED)


func test_a_click_on_a_wall_expands_a_handful_of_cells() -> void:
	_options.allow_partial = true
	var grid := PathGrid.create(Rect2i(0, 0, 64, 64), EIGHT)
	grid.set_solid(Vector2i(34, 30))
	var search := grid.begin_search(Vector2i(30, 30), Vector2i(34, 30), _options)
	_check_partial(search.finish(), Vector2i(33, 30), PathRoute.REASON_GOAL_BLOCKED)
	check(search.nodes_expanded <= 16, "%d expansions" % search.nodes_expanded)


func test_a_sealed_goal_costs_work_in_proportion_to_its_room() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 1024, 1024), EIGHT)
	for is_weighted: bool in [false, true]:
		if is_weighted:
			for x in range(0, 1024, 2):
				grid.fill_cost(Rect2i(x, 0, 1, 1024), 2 + x % 3)
		grid.fill_solid(Rect2i(897, 897, 7, 7))
		grid.fill_solid(Rect2i(898, 898, 5, 5), false)
		var search := grid.begin_search(Vector2i(10, 10), Vector2i(900, 900))
		check_equal(search.finish().reason, PathRoute.REASON_UNREACHABLE)
		check(search.work_done < 10_000, "%d units of work" % search.work_done)


func test_max_cost_is_inclusive_and_cuts_a_partial_route() -> void:
	_options.max_cost = 5.0
	check(_across(".3..").is_found())
	check_equal(_across(".3...").reason, PathRoute.REASON_TOO_COSTLY)
	_options.allow_partial = true
	_check_partial(_across(".3..."), Vector2i(3, 0), PathRoute.REASON_TOO_COSTLY)


func test_blocked_ends_can_be_ignored() -> void:
	check_equal(_across("#..").reason, PathRoute.REASON_START_BLOCKED)
	_options.ignore_blocked_start = true
	check(_across("#..").is_found())
	check_equal(_across("#.#").reason, PathRoute.REASON_GOAL_BLOCKED)
	_options.ignore_blocked_goal = true
	check_equal(_across("#.#").cost, 2.0)


func test_an_ignored_end_is_opened_whatever_closed_it_at_its_remembered_cost() -> void:
	var grid := PathGrid.from_text(".7")
	var goal := Vector2i.RIGHT
	grid.set_solid(goal)
	grid.set_terrain(goal, 1)
	_options.terrain_costs = {1: 0.0}
	_options.blocked_cells = [goal]
	_options.ignore_blocked_goal = true
	check_equal(grid.find_route(ZERO, goal, _options).cost, 7.0)
	check_equal(grid.find_route(ZERO, -goal, _options).reason, PathRoute.REASON_GOAL_BLOCKED)


func test_a_large_agent_pays_for_its_dearest_cell_and_may_leave_its_own() -> void:
	_options.agent_size = 2
	_options.ignore_blocked_start = true
	var grid := PathGrid.from_text(".#3\n#.5")
	check_equal(grid.find_route(ZERO, Vector2i.RIGHT, _options).cost, 5.0)


func test_the_fewest_turns_across_a_square_is_one() -> void:
	_options.shape = PathOptions.SHAPE_FEWEST_TURNS
	var grid := PathGrid.create(Rect2i(0, 0, 5, 5))
	var cells := grid.find_route(ZERO, Vector2i(4, 4), _options).get_cells()
	check_equal(cells.size(), 9)
	check(cells[4] in [Vector2i(4, 0), Vector2i(0, 4)], str(cells))


func test_a_large_agent_takes_the_wide_gap_and_walks_by_its_centre() -> void:
	_options.agent_size = 2
	var grid := PathGrid.from_text(".....\n..#..\n.....\n.....")
	var route := grid.find_route(ZERO, Vector2i(3, 0), _options)
	check_equal(route.cost, 7.0)
	check_equal(route.get_points()[0], Vector2.ONE)


func test_the_largest_agent_passes_a_gap_of_its_size_and_no_less() -> void:
	_options.agent_size = 16
	var grid := PathGrid.create(Rect2i(0, 0, 140, 40))
	var goal := Vector2i(124, 0)
	grid.fill_solid(Rect2i(64, 0, 1, 24))
	var route := grid.find_route(ZERO, goal, _options)
	check_equal(route.cost, 172.0)
	check_equal(route.get_points_3d()[-1], Vector3(132, 0, 8))
	check_equal(grid.smooth_route(route)[-1], Vector2(132, 8))
	grid.set_solid(Vector2i(64, 24))
	check_equal(grid.find_route(ZERO, goal, _options).reason, PathRoute.REASON_UNREACHABLE)


func test_terrain_costs_multiply_or_forbid_and_can_be_edited_in_place() -> void:
	var grid := PathGrid.from_text(".2.")
	grid.set_terrain(Vector2i(1, 0), 7)
	_options.terrain_costs = {7: 3}
	check_equal(grid.find_route(ZERO, Vector2i(2, 0), _options).cost, 7.0)
	_options.terrain_costs[7] = 0.0
	check(not grid.find_route(ZERO, Vector2i(2, 0), _options).is_found())
	_options.terrain_costs = Dictionary({7: 2.0}, TYPE_INT, &"", null, TYPE_FLOAT, &"", null)
	check_equal(grid.find_route(ZERO, Vector2i(2, 0), _options).cost, 5.0)
	_options.terrain_costs.clear()
	check_equal(grid.find_route(ZERO, Vector2i(2, 0), _options).cost, 3.0)


func test_a_sapper_breaks_walls_but_not_other_units() -> void:
	_options.solid_cost = 10.0
	check_equal(_across(".#.").cost, 11.0)
	_options.blocked_cells.append(Vector2i(1, 0))
	check_equal(_across(".#.").status, PathRoute.STATUS_NO_ROUTE)


func test_a_wall_costs_a_sapper_its_terrain_s_multiple_and_the_outside_stays_shut() -> void:
	var grid := PathGrid.from_text(".#")
	_options.solid_cost = 10.0
	_options.terrain_costs = {0: 3.0}
	check_equal(grid.find_route(ZERO, Vector2i.RIGHT, _options).cost, 30.0)
	check(not grid.find_route(ZERO, Vector2i.LEFT, _options).is_found())


func test_a_multiplied_cost_is_clamped_to_the_range_of_costs() -> void:
	_options.terrain_costs = {0: 1e9}
	check_equal(_across(".5").cost, 1e9)
	_options.terrain_costs = {0: 1e-9}
	check_equal(_across(".5").cost, 0.001)


func test_blocked_cells_take_typed_and_untyped_arrays() -> void:
	var typed: Array[Vector2i] = [Vector2i(1, 0)]
	for cells: Array in [typed, {Vector2i(1, 0): true}.keys()]:
		_options.blocked_cells = cells
		check(not _across("...").is_found())
		cells.clear()
		check(_across("...").is_found())


func test_a_search_copies_its_options() -> void:
	var search := PathGrid.from_text("...").begin_search(ZERO, Vector2i(2, 0), _options)
	_options.blocked_cells.append(Vector2i(1, 0))
	_options.max_cost = 0.0
	check(search.finish().is_found())


func test_smoothing_keeps_only_the_corners_that_it_must() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 9, 9))
	var route := grid.find_route(ZERO, Vector2i(8, 3))
	check_equal(
		grid.smooth_route(route), PackedVector2Array([Vector2(0.5, 0.5), Vector2(8.5, 3.5)])
	)
	grid.fill_solid(Rect2i(4, 0, 1, 7))
	check(expect_error(["smooth_route", "revision"], grid.smooth_route.bind(route)).is_empty())
	check(expect_error(["smooth_route", "null"], grid.smooth_route.bind(null)).is_empty())
	var points := grid.smooth_route(grid.find_route(ZERO, Vector2i(8, 3)))
	check(points.size() in [3, 4, 5], str(points))
	check(grid.smooth_route(grid.find_route(ZERO, Vector2i(4, 0))).is_empty())


func test_an_option_out_of_range_is_refused_where_it_is_set() -> void:
	var cases := [
		["max_items", 0],
		["max_cost", -1.0],
		["max_cost", NAN],
		["shape", 2],
		["agent_size", 0],
		["agent_size", 17],
		["agent_size", (1 << 32) + 1],
		["solid_cost", -1.0],
		["terrain_costs", {256: 1.0}],
		["terrain_costs", {"mud": 1.0}],
		["terrain_costs", {1: -1.0}],
		["terrain_costs", {1: "slow"}],
		["blocked_cells", [ZERO, Vector2.ONE]],
	]
	for case: Array in cases:
		expect_error(["PathOptions", case[0]], _options.set.bind(case[0], case[1]))
	test_defaults()


func test_a_bad_edit_in_place_is_refused_where_it_is_used() -> void:
	_options.blocked_cells.append("here")
	var route: PathRoute = expect_error(
		["PathGrid.find_route", "blocked_cells[0]", "here", "Vector2i"], _across.bind("..")
	)
	check_equal(route.status, PathRoute.STATUS_FAILED)
	_options.blocked_cells.clear()
	_options.terrain_costs[3] = NAN
	expect_error(["PathGrid.find_route", "terrain_costs", "NaN"], _across.bind(".."))
	_options.terrain_costs.clear()
	check(_across("..").is_found())


func test_refusing_an_object_runs_none_of_its_code() -> void:
	var unit := Unit.new()
	unit.options = _options
	expect_error(["blocked_cells[0]", "RefCounted"], _options.set_blocked_cells.bind([unit]))
	expect_error(["blocked_cells[0]", "Array"], _options.set_blocked_cells.bind([[unit]]))
	_options.terrain_costs[unit] = 2.0
	expect_error(["terrain_costs", "RefCounted"], _across.bind(".."))
	_options.terrain_costs.clear()


## The route from one end of a single row to the other.
func _across(row: String) -> PathRoute:
	return PathGrid.from_text(row).find_route(ZERO, Vector2i(row.length() - 1, 0), _options)


func _check_partial(route: PathRoute, end: Vector2i, reason: PathRoute.Reason) -> void:
	check_equal([route.status, route.reason], [PathRoute.STATUS_PARTIAL, reason])
	check_equal(route.get_cells().back(), end)
