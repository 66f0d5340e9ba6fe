extends TestCase

const RoughGround := preload("graphs/rough_ground.gd")

var _row := RoughGround.chain(4)


func test_a_route_gives_ids_costs_and_positions() -> void:
	var points := PathWaypoints.new()
	points.add_point_2d(1 << 40, Vector2(1, 2))
	points.add_point(7, Vector3(1, 3, 6))
	points.connect_points(1 << 40, 7)
	var route := points.find_route(1 << 40, 7)
	check_equal(route.get_nodes(), PackedInt64Array([1 << 40, 7]))
	check_equal([route.cost, route.revision], [5.0, points.get_revision()])
	check_equal(route.get_points(), PackedVector2Array([Vector2(1, 2), Vector2(1, 6)]))
	check_equal(route.get_points_3d(), PackedVector3Array([Vector3(1, 0, 2), Vector3(1, 3, 6)]))


func test_a_far_cheap_shortcut_is_found() -> void:
	_row.add_point(9, Vector3(-100, 0, 0))
	_row.connect_points(0, 9, false, 0.5)
	_row.connect_points(9, 3, false, 0.5)
	check_equal(_row.find_route(0, 3).get_nodes(), PackedInt64Array([0, 9, 3]))
	check_equal(_row.find_route(3, 0).cost, 3.0)


func test_an_edge_follows_its_points_unless_it_was_given_a_cost() -> void:
	_row.connect_points(2, 3, true, 7.0)
	_row.add_point(0, Vector3(-4, 0, 0))
	_row.add_point(3, Vector3(50, 0, 0))
	check_equal(_row.find_route(0, 3).get_costs(), PackedFloat64Array([0, 5, 6, 13]))
	check_equal(_row.get_point_position(0), Vector3(-4, 0, 0))


func test_points_and_edges_can_be_closed_and_removed() -> void:
	_row.set_point_disabled(1)
	check(_row.is_point_disabled(1))
	check_equal(_row.find_route(0, 3).reason, PathRoute.REASON_UNREACHABLE)
	check_equal(_row.find_route(1, 3).reason, PathRoute.REASON_START_BLOCKED)
	_row.set_point_disabled(1, false)
	_row.disconnect_points(1, 2, false)
	check(not _row.find_route(0, 3).is_found() and _row.find_route(3, 0).is_found())
	_row.remove_point(3)
	check_equal(_row.find_route(2, 3).reason, PathRoute.REASON_GOAL_BLOCKED)
	check_equal(_row.get_point_connections(2), PackedInt64Array([1]))
	check_equal([_row.get_point_ids(), _row.has_point(3)], [PackedInt64Array([0, 1, 2]), false])


func test_bulk_calls_move_points_and_may_connect_one_way() -> void:
	_row.add_points([0, 9], [Vector3(-2, 0, 0), Vector3(3, 0, 4)])
	_row.connect_pairs([3, 9], false)
	check_equal(_row.find_route(0, 9).cost, 9.0)
	check(not _row.find_route(9, 0).is_found())
	_row.disconnect_points(2, 1)
	check(not _row.find_route(1, 2).is_found() and not _row.find_route(2, 1).is_found())


func test_the_closest_point_is_enabled() -> void:
	check_equal(PathWaypoints.new().get_closest_point(Vector3.ZERO), -1)
	check_equal(_row.get_closest_point(Vector3(1.9, 5, 0)), 2)
	_row.set_point_disabled(2)
	check_equal(_row.get_closest_point(Vector3(1.9, 5, 0)), 1)


func test_the_order_of_construction_does_not_show() -> void:
	var routes: Array[PackedInt64Array] = []
	for pairs: PackedInt64Array in [[0, 1, 1, 3, 0, 2, 2, 3], [2, 3, 0, 2, 1, 3, 0, 1]]:
		var square := PathWaypoints.new()
		for id in pairs:
			square.add_point_2d(id, Vector2(id & 1, id >> 1))
		for index in range(0, pairs.size(), 2):
			square.connect_points(pairs[index], pairs[index + 1])
		routes.append(square.find_route(0, 3).get_nodes())
	check_equal(routes[0].size(), 3)
	check_equal(routes[0], routes[1])


func test_max_cost_and_partial_routes() -> void:
	var options := PathOptions.new()
	options.allow_partial = true
	_row.set_point_disabled(3)
	check_equal(_row.find_route(0, 3, options).get_nodes(), PackedInt64Array([0, 1, 2]))
	options.max_cost = 1.0
	var route := _row.find_route(0, 3, options)
	check_equal([route.status, route.size()], [PathRoute.STATUS_PARTIAL, 2])
	check_equal(route.reason, PathRoute.REASON_TOO_COSTLY)


func test_bad_calls_change_nothing() -> void:
	var cases := [
		[["add_point", "-1"], [-1, Vector3.ZERO]],
		[["add_point_2d", "finite"], [5, Vector2.INF]],
		[["add_points", "2 ids", "1 positions"], [[5, 6], [Vector3.ZERO]]],
		[["add_points", "NaN"], [[5, 6], [Vector3.ZERO, Vector3(NAN, 0, 0)]]],
		[["remove_point", "9"], [9]],
		[["set_point_disabled", "9"], [9]],
		[["connect_points", "9"], [0, 9]],
		[["connect_points", "two points"], [1, 1]],
		[["connect_points", "-2"], [0, 2, true, -2.0]],
		[["connect_points", "NaN"], [0, 2, true, NAN]],
		[["connect_pairs", "even"], [[0, 2, 3]]],
		[["connect_pairs", "9"], [[0, 2, 3, 9]]],
		[["disconnect_points", "9"], [0, 9]],
		[["get_point_position", "9"], [9]],
		[["get_closest_point", "finite"], [Vector3.INF]],
	]
	var revision := _row.get_revision()
	for case: Array in cases:
		var fragments: Array[String] = ["PathWaypoints." + case[0][0]]
		fragments.append_array(case[0])
		expect_error(fragments, _row.callv.bind(case[0][0], case[1]))
	check_equal([_row.get_revision(), _row.get_point_count()], [revision, 4])
