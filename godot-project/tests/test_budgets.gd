extends TestCase
## The PathSearch contract, on each kind of map.

const RoughGround := preload("graphs/rough_ground.gd")
const WrappedGrid := preload("graphs/wrapped_grid.gd")
const SIDE := 12
const CORNER := Vector2i(SIDE - 1, SIDE - 1)
const COUNTERS: Array[String] = ["work_done", "edges_examined", "nodes_expanded", "peak_items"]

var _grid := RoughGround.grid(SIDE)
var _chain := RoughGround.chain(50)
var _options := PathOptions.new()
var _emitted: Array[PathRoute] = []


func test_nothing_happens_until_a_search_is_stepped() -> void:
	var searches := _searches()
	await frames(2)
	for search in searches:
		check_equal(search.step(0), PathRoute.STATUS_PENDING)
		check_equal(search.step_for(0), PathRoute.STATUS_PENDING)
		check(search.is_pending())
		check_equal(search.work_done, 0)
		_check_empty(search.get_route(), PathRoute.STATUS_PENDING)


func test_every_budget_gives_the_route_of_find_route() -> void:
	var routes := _queries("find_route")
	var whole := _searches()
	for budget: int in [1, 2, 7, 256, 1 << 62]:
		var searches := _searches()
		for kind in searches.size():
			var search := searches[kind]
			while search.is_pending():
				var before := search.work_done
				search.step(budget)
				check(search.work_done > before and search.work_done - before <= budget)
			check(whole[kind].finish().is_found())
			check_equal(search.get_route().get_nodes(), routes[kind].get_nodes())
			check_equal(_counters(search), _counters(whole[kind]))


func test_the_default_budget_is_256() -> void:
	var search := RoughGround.grid(64).begin_search(Vector2i.ZERO, Vector2i(63, 63))
	search.step()
	check_equal(search.work_done, 256)


func test_a_long_route_is_rebuilt_a_budget_at_a_time() -> void:
	var search := PathGrid.create(Rect2i(0, 0, 5000, 1)).begin_search(
		Vector2i.ZERO, Vector2i(4999, 0)
	)
	check_equal(search.finish().size(), 5000)
	check(search.work_done >= 5000)


func test_open_ground_of_any_cost_expands_at_most_a_route_of_cells() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 200, 81), PathGrid.DIAGONAL_MODE_ALWAYS)
	for cost: float in [0.1, 1.0, 3.7]:
		grid.fill_cost(grid.region, cost)
		var search := grid.begin_search(Vector2i.ZERO, Vector2i(199, 80))
		check_equal(search.finish().size(), 200)
		check(search.nodes_expanded <= 200)


func test_step_for_works_until_the_end_or_the_time_is_up() -> void:
	for search in _searches():
		search.step_for(1)
		check(search.work_done > 0)
		check_equal(search.step_for((1 << 63) - 1), PathRoute.STATUS_FOUND)


func test_a_negative_budget_is_misuse_and_changes_nothing() -> void:
	for search in _searches():
		expect_error(["PathSearch.step", "work", "-1"], search.step.bind(-1))
		expect_error(["PathSearch.step_for", "usec", "-5"], search.step_for.bind(-5))
		check_equal([search.status, search.work_done], [PathRoute.STATUS_PENDING, 0])


func test_an_edit_at_any_stage_makes_a_search_stale() -> void:
	for units_left: int in [1, 3, 20, 100]:
		var whole := _searches()
		var searches := _searches()
		for kind in searches.size():
			whole[kind].finish()
			searches[kind].step(maxi(whole[kind].work_done - units_left, 0))
		_edit_maps()
		for search in searches:
			check_equal(search.step(1), PathRoute.STATUS_STALE)
			_check_empty(search.get_route(), PathRoute.STATUS_STALE)


func test_an_edit_that_changes_nothing_leaves_a_search_alone() -> void:
	var searches := _searches()
	_grid.set_cost(Vector2i.ONE, _grid.get_cost(Vector2i.ONE))
	_grid.stored_data = _grid.stored_data
	_chain.connect_points(0, 1)
	_chain.stored_data = _chain.stored_data
	for search in searches:
		check(search.finish().is_found())


func test_an_ended_search_never_changes() -> void:
	var searches := _searches()
	var routes := searches.map(func(search: PathSearch) -> PathRoute: return search.finish())
	var counters := searches.map(_counters)
	_edit_maps()
	for kind in searches.size():
		var search := searches[kind]
		search.cancel()
		check_equal(search.step(), PathRoute.STATUS_FOUND)
		check_equal([search.finish(), search.get_route()], [routes[kind], routes[kind]])
		check_equal(_counters(search), counters[kind])


func test_cancelling_ends_a_search() -> void:
	for search in _searches():
		search.step(5)
		search.cancel()
		check_equal([search.step(), search.work_done], [PathRoute.STATUS_CANCELLED, 5])
		_check_empty(search.finish(), PathRoute.STATUS_CANCELLED)


func test_the_peak_is_exactly_the_least_limit_that_is_enough() -> void:
	var whole := _searches()
	for kind in whole.size():
		var nodes := whole[kind].finish().get_nodes()
		_options.max_items = whole[kind].peak_items
		check_equal(_searches()[kind].finish().get_nodes(), nodes)
		_options.max_items -= 1
		_check_empty(_searches()[kind].finish(), PathRoute.STATUS_LIMIT_EXCEEDED)
		_check_empty(_queries("find_route")[kind], PathRoute.STATUS_LIMIT_EXCEEDED)


func test_searches_share_a_map_and_keep_it_alive() -> void:
	var routes := _queries("find_route")
	var searches := _searches() + _searches()
	_grid = null
	_chain = null
	while searches.any(func(search: PathSearch) -> bool: return search.is_pending()):
		for search: PathSearch in searches:
			search.step(3)
	for index in searches.size():
		check_equal(searches[index].get_route().get_nodes(), routes[index % 3].get_nodes())


func test_finished_comes_once_and_later_for_every_kind_of_end() -> void:
	var searches: Array[PathSearch] = []
	for _end in 3:
		searches.append(_grid.begin_search(Vector2i.ZERO, CORNER))
	searches.append(_grid.begin_search(-CORNER, CORNER))
	searches[0].finish()
	searches[1].cancel()
	searches[3].finish()
	_edit_maps()
	searches[2].step()
	_options.blocked_cells.append(null)
	searches.append(
		expect_error(["begin_search"], _grid.begin_search.bind(CORNER, CORNER, _options))
	)
	for search in searches:
		search.finished.connect(_emitted.append)
		search.cancel()
	searches.clear()
	check(_emitted.is_empty())
	await frames(2)
	check_equal(
		_emitted.map(func(route: PathRoute) -> int: return route.status),
		[
			PathRoute.STATUS_FOUND,
			PathRoute.STATUS_CANCELLED,
			PathRoute.STATUS_NO_ROUTE,
			PathRoute.STATUS_STALE,
			PathRoute.STATUS_FAILED,
		]
	)


func test_finished_comes_for_partial_and_oversized_searches_on_each_kind_of_map() -> void:
	_options.allow_partial = true
	_options.max_cost = 2.0
	var searches := _searches()
	_options.max_items = 1
	for search: PathSearch in searches + _searches():
		search.finished.connect(_emitted.append)
		search.finish()
	await frames(2)
	var statuses := _emitted.map(func(route: PathRoute) -> int: return route.status)
	check_equal(statuses.count(PathRoute.STATUS_PARTIAL), 3)
	check_equal(statuses.count(PathRoute.STATUS_LIMIT_EXCEEDED), 3)


func test_dropping_a_search_cancels_it_silently() -> void:
	var search := _grid.begin_search(Vector2i.ZERO, CORNER)
	var watcher: WeakRef = weakref(search)
	search.finished.connect(_emitted.append)
	search.step(5)
	search = null
	await frames(2)
	check(watcher.get_ref() == null and _emitted.is_empty())


func test_a_handler_may_use_and_drop_its_search() -> void:
	var searches := _searches()
	var watcher: WeakRef = weakref(searches[0])
	searches[0].finished.connect(
		func(route: PathRoute) -> void:
			_emitted.append(searches[0].finish())
			check_equal(_emitted[0], route)
			_edit_maps()
			searches.clear()
	)
	searches[0].finish()
	await frames(2)
	check(_emitted.size() == 1 and watcher.get_ref() == null)


func test_visited_cells_grow_as_a_grid_search_runs() -> void:
	var search := _grid.begin_search(Vector2i.ZERO, CORNER)
	search.step(100)
	var early := search.get_visited_cells()
	search.finish()
	var all := search.get_visited_cells()
	check(Vector2i.ZERO in early and early.size() < all.size())
	check(early.all(all.has) and all.all(_grid.region.has_point))
	check(_chain.begin_search(0, 1).get_visited_cells().is_empty())


func test_objects_made_with_new_are_harmless() -> void:
	_check_empty(PathRoute.new(), PathRoute.STATUS_FAILED)
	check_equal(PathSearch.new().step(), PathRoute.STATUS_FAILED)
	_check_empty(PathSearch.new().finish(), PathRoute.STATUS_FAILED)


## The same call on a grid, a script graph and waypoints.
func _queries(method: String) -> Array:
	return [
		_grid.call(method, Vector2i.ZERO, CORNER, _options),
		WrappedGrid.new(_grid).call(method, 0, SIDE * SIDE - 1, _options),
		_chain.call(method, 0, 49, _options),
	]


func _searches() -> Array[PathSearch]:
	var searches: Array[PathSearch] = []
	searches.assign(_queries("begin_search"))
	return searches


func _edit_maps() -> void:
	_grid.set_cost(Vector2i.ONE, _grid.get_cost(Vector2i.ONE) + 1)
	_chain.add_point(_chain.get_point_count(), Vector3.UP)


func _counters(search: PathSearch) -> Array:
	return COUNTERS.map(search.get)


func _check_empty(route: PathRoute, status: PathRoute.Status) -> void:
	check_equal([route.status, route.size(), route.cost], [status, 0, INF])
