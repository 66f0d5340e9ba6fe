extends TestCase

const TableGraph := preload("graphs/table_graph.gd")
const WrappedGrid := preload("graphs/wrapped_grid.gd")
const QUESTIONS: Array[String] = ["valid", "count", "neighbor", "cost", "estimate"]

var _graph := _diamond()
var _search: PathSearch


## A star whose answers a test can replace with anything.
class Star:
	extends PathGraph

	var count: Variant = 2
	var cost: Variant = 1
	var neighbors_asked := 0

	func _is_valid_node(node: int) -> bool:
		return node >= 0

	func _get_neighbor_count(node: int) -> int:
		return count if node == 0 else 0

	func _get_neighbor(_node: int, index: int) -> int:
		neighbors_asked += 1
		return index + 1

	func _get_step_cost(_from_node: int, _to_node: int) -> float:
		return cost


class Unfinished:
	extends PathGraph

	func _is_valid_node(_node: int) -> bool:
		return true


func test_a_route_is_its_nodes_and_costs() -> void:
	_graph.revision = -7
	var route := _graph.find_route(0, 3)
	check_equal(route.get_nodes(), PackedInt64Array([0, 2, 3]))
	check_equal(route.get_costs(), PackedFloat64Array([0, 2, 3]))
	check_equal([route.size(), route.cost, route.revision], [3, 3.0, -7])
	check(route.get_cells().is_empty() and route.get_points().is_empty())
	expect_error(["PathRoute.get_cell", "get_nodes"], route.get_cell.bind(0))


func test_edges_are_directed_and_invalid_ends_are_blocked() -> void:
	check_equal(_graph.find_route(3, 0).reason, PathRoute.REASON_UNREACHABLE)
	check_equal(_graph.find_route(9, 9).reason, PathRoute.REASON_START_BLOCKED)
	check_equal(_graph.find_route(0, 9).reason, PathRoute.REASON_GOAL_BLOCKED)
	check_equal(_graph.find_route(3, 3).get_costs(), PackedFloat64Array([0]))


func test_nodes_are_any_integers_and_edges_may_be_free() -> void:
	var top := (1 << 63) - 1
	var graph := TableGraph.new({-top - 1: {1 << 40: 0}, 1 << 40: {-top - 1: 0, top: 0}, top: {}})
	var route := graph.find_route(-top - 1, top)
	check_equal(route.get_nodes(), PackedInt64Array([-top - 1, 1 << 40, top]))
	check_equal(route.cost, 0.0)


func test_the_queue_orders_by_total_then_by_highest_cost_then_by_arrival() -> void:
	var graph := TableGraph.new({0: {1: 1, 2: 3, 3: 3, 4: 1}, 1: {}, 2: {}, 3: {}, 4: {}, 9: {}})
	graph.estimates = {1: 4, 2: 2, 3: 2, 4: 3}
	graph.find_route(0, 9)
	check_equal(graph.expanded, [0, 4, 2, 3, 1])


func test_an_inconsistent_estimate_reopens_a_node() -> void:
	var graph := TableGraph.new({0: {1: 1, 2: 4}, 1: {2: 1}, 2: {3: 5}, 3: {}})
	graph.estimates = {1: 6}
	check_equal(graph.find_route(0, 3).cost, 7.0)
	check_equal(graph.expanded, [0, 2, 1, 2])


func test_a_step_asks_for_no_more_neighbours_than_its_budget() -> void:
	var star := Star.new()
	star.count = 100_000
	_search = star.begin_search(0, 100_000)
	_search.step(50)
	check(star.neighbors_asked > 0 and star.neighbors_asked <= 50)
	check(_search.finish().is_found())
	check_equal(_search.edges_examined, 100_000)


func test_max_cost_and_partial_routes() -> void:
	var options := PathOptions.new()
	options.max_cost = 2.5
	check_equal(_graph.find_route(0, 3, options).reason, PathRoute.REASON_TOO_COSTLY)
	options.allow_partial = true
	check_equal(_graph.find_route(0, 3, options).get_nodes(), PackedInt64Array([0, 2]))
	_graph.estimates = {0: 3, 1: 1, 2: 2, 3: 2}
	var route := _graph.find_route(0, 9, options)
	check_equal([route.status, route.get_nodes()[-1]], [PathRoute.STATUS_PARTIAL, 1])


func test_each_bad_answer_fails_and_names_the_node() -> void:
	for cost: float in [-1.0, INF, NAN]:
		_graph.edges[1][3] = cost
		_check_fails(_graph, ["node 1", "node 3", "finite and 0 or more"])
	_graph.edges = {0: {1: 1e308}, 1: {3: 1e308}, 3: {}}
	_check_fails(_graph, ["node 3", "overflows"])
	_graph.edges = {0: {77: 1}, 3: {}}
	_check_fails(_graph, ["node 0", "77", "valid"])
	_graph = _diamond()
	_graph.estimates = {2: NAN}
	_check_fails(_graph, ["node 2", "NaN"])
	_graph.estimates = {3: 0.5}
	_check_fails(_graph, ["node 3", "0.5", "goal"])
	var star := Star.new()
	star.count = -4
	_check_fails(star, ["node 0", "-4"])


func test_a_missing_method_or_an_answer_of_the_wrong_type_fails() -> void:
	_check_fails(PathGraph.new(), ["_is_valid_node(0)", "must have"])
	_check_fails(Unfinished.new(), ["_get_neighbor_count(0)", "must have"])
	var untyped := GDScript.new()
	untyped.source_code = (
		'extends PathGraph\n@warning_ignore("untyped_declaration")\n'
		+ "func _is_valid_node(node: int):\n\treturn get_meta('answer', node)"
	)
	untyped.reload()
	_check_fails(untyped.new(), ["_is_valid_node(0)", "a bool"])


func test_a_callback_may_read_its_search() -> void:
	var edges_seen: Array[int] = []
	_search = _graph.begin_search(0, 3)
	_graph.listener = func(question: String) -> void:
		check(_search.status == PathRoute.STATUS_PENDING and _search.get_route().size() == 0)
		check(_search.get_visited_cells().is_empty())
		if question == "neighbor":
			edges_seen.append(_search.edges_examined)
	check(_search.finish().is_found())
	check_equal(edges_seen, [1, 2, 3, 4])


func test_a_callback_may_cancel_its_search_and_is_asked_no_more() -> void:
	for trigger in QUESTIONS:
		_search = _graph.begin_search(0, 3)
		_graph.listener = func(question: String) -> void:
			check(_search.is_pending())
			if question == trigger:
				_search.cancel()
		check_equal(_search.finish().status, PathRoute.STATUS_CANCELLED)


func test_a_callback_may_edit_its_graph() -> void:
	for trigger in QUESTIONS:
		_graph.listener = func(question: String) -> void:
			_graph.revision += int(question == trigger)
		check_equal(_graph.find_route(0, 3).status, PathRoute.STATUS_STALE)


func test_a_callback_may_drop_every_reference() -> void:
	for is_stepped: bool in [true, false]:
		_graph = _diamond()
		var watcher: WeakRef = weakref(_graph)
		_search = _graph.begin_search(0, 3)
		_graph.listener = func(_question: String) -> void:
			_graph = null
			_search = null
		var route := _search.finish() if is_stepped else _graph.find_route(0, 3)
		check(route.is_found() and watcher.get_ref() == null)


func test_a_graph_that_holds_its_ended_search_is_freed() -> void:
	var watcher: WeakRef = weakref(_graph)
	_graph.set_meta("search", _graph.begin_search(0, 3))
	_graph.get_meta("search").finish()
	_graph = null
	check_equal(watcher.get_ref(), null)


func test_a_callback_may_use_a_grid() -> void:
	var grid := PathGrid.from_text("...")
	_graph.listener = func(_question: String) -> void:
		grid.set_cost(Vector2i.ZERO, grid.get_cost(Vector2i.ZERO) + 1)
		check(grid.begin_search(Vector2i.ZERO, Vector2i(2, 0)).finish().is_found())
	check(_graph.find_route(0, 3).is_found())


func test_searching_a_script_graph_inside_a_callback_is_misuse() -> void:
	var other_graph := _diamond()
	var other_search := other_graph.begin_search(0, 3)
	_search = _graph.begin_search(0, 3)
	_graph.listener = func(_question: String) -> void:
		for search: PathSearch in [_search, other_search]:
			expect_error(["PathSearch.step"], search.step)
			expect_error(["PathSearch.step_for"], search.step_for.bind(10))
			expect_error(["PathSearch.finish"], search.finish)
		for method: String in ["find_route", "begin_search"]:
			var result: Object = expect_error([method], other_graph.call.bind(method, 0, 3))
			check_equal(result.status, PathRoute.STATUS_FAILED)
	check_equal(_search.finish().cost, 3.0)
	check_equal(other_search.finish().cost, 3.0)


func test_a_grid_numbers_its_cells_row_by_row() -> void:
	var grid := PathGrid.create(Rect2i(-5, 7, 3, 2))
	grid.set_solid(Vector2i(-4, 7))
	check_equal([grid.cell_to_node(Vector2i(-4, 8)), grid.cell_to_node(Vector2i.ZERO)], [4, -1])
	check_equal(grid.node_to_cell(4), Vector2i(-4, 8))
	check_equal([-1, 0, 1, 5, 6, 1 << 32].filter(grid.is_valid_node), [0, 5])
	check_equal([grid.get_neighbor_count(1), grid.get_neighbor_count(-1)], [0, 0])
	expect_error(["PathGrid.node_to_cell", "6"], grid.node_to_cell.bind(6))
	expect_error(["PathGrid.get_neighbor", "index", "1"], grid.get_neighbor.bind(0, 1))


func test_a_grid_lists_steps_by_the_compass_and_then_links() -> void:
	var grid := PathGrid.from_text("....\n....\n..3.", PathGrid.DIAGONAL_MODE_ALWAYS)
	grid.add_link(Vector2i.ONE, Vector2i(3, 2), 0.5)
	grid.add_link(Vector2i.ONE, Vector2i(3, 0), 9.0)
	var neighbors := range(grid.get_neighbor_count(5)).map(
		func(index: int) -> int: return grid.get_neighbor(5, index)
	)
	check_equal(neighbors, [1, 6, 9, 4, 2, 10, 8, 0, 3, 11])
	check_near(grid.get_step_cost(5, 10), 3 * sqrt(2))
	check_equal([grid.get_step_cost(5, 11), grid.get_step_cost(11, 5)], [0.5, INF])
	check_equal(grid.get_step_cost(-1, 0), INF)


func test_a_wrapped_grid_gives_the_grid_s_own_costs() -> void:
	var text := "..#.r.9\n.3#rr..\n..r.#2.\n#.4.#.."
	for mode: int in 4:
		var grid := PathGrid.from_text(text, mode as PathGrid.DiagonalMode, {"r": 0.25})
		grid.add_link(Vector2i(0, 1), Vector2i(6, 3), 1.0)
		grid.set_step_blocked(Vector2i(2, 2), Vector2i(3, 2))
		for from in 28:
			for to in 28:
				var cost := grid.find_route(grid.node_to_cell(from), grid.node_to_cell(to)).cost
				check_near(WrappedGrid.new(grid).find_route(from, to).cost, cost)
				check(grid.estimate(from, to) <= cost * (1 + 1e-9))


func _diamond() -> TableGraph:
	return TableGraph.new({0: {1: 1, 2: 2}, 1: {3: 5}, 2: {3: 1}, 3: {}})


func _check_fails(graph: PathGraph, fragments: Array[String]) -> void:
	var route: PathRoute = expect_error(fragments, graph.find_route.bind(0, 3))
	check_equal([route.status, route.size()], [PathRoute.STATUS_FAILED, 0])
	route = expect_error(fragments, graph.begin_search(0, 3).finish)
	check_equal(route.status, PathRoute.STATUS_FAILED)
