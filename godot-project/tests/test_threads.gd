extends TestCase

const RoughGround := preload("graphs/rough_ground.gd")
const WrappedGrid := preload("graphs/wrapped_grid.gd")
const SIDE := 200
const ZERO := Vector2i.ZERO
const CORNER := Vector2i(SIDE - 1, SIDE - 1)

var _grid := RoughGround.grid(SIDE)
var _emitted: Array[PathRoute] = []


func test_find_routes_gives_the_routes_of_find_route() -> void:
	var starts := LineTools.get_ring_cells(Vector2i(20, 20), 22)
	var goals := starts.map(func(start: Vector2i) -> Vector2i: return Vector2i(start.y, 30))
	var options := PathOptions.new()
	options.max_cost = 40.0
	var routes := _grid.find_routes(starts, goals, options)
	check_equal([routes.size(), routes.get_typed_class_name()], [starts.size(), &"PathRoute"])
	for index in starts.size():
		var single := _grid.find_route(starts[index], goals[index], options)
		check_equal(routes[index].get_cells(), single.get_cells())
		check_equal(routes[index].reason, single.reason)
	check(_grid.find_routes([], []).is_empty())


func test_find_routes_checks_its_arrays() -> void:
	check(expect_error(["find_routes", "1", "0"], _grid.find_routes.bind([ZERO], [])).is_empty())
	var mixed := _grid.find_routes.bind([ZERO, ZERO], [ZERO, 1.5])
	check(expect_error(["find_routes", "goals[1]", "1.5"], mixed).is_empty())


func test_a_background_search_can_be_awaited_with_no_reference() -> void:
	var route: PathRoute = await _grid.find_route_async(ZERO, CORNER).finished
	check_equal(route.get_cells(), _grid.find_route(ZERO, CORNER).get_cells())
	check_equal(OS.get_thread_caller_id(), OS.get_main_thread_id())
	route = await RoughGround.chain(100).find_route_async(0, 99).finished
	check_equal(route.cost, 99.0)


func test_a_background_search_sees_the_map_as_it_was() -> void:
	var expected := _grid.find_route(ZERO, CORNER)
	var chain := RoughGround.chain(10_000)
	var on_chain := chain.find_route_async(0, 9999)
	chain.remove_point(9998)
	var search := _grid.find_route_async(ZERO, CORNER)
	_grid.fill_solid(_grid.region)
	_grid = null
	check_equal(search.finish().get_cells(), expected.get_cells())
	check_equal(search.get_route().revision, expected.revision)
	check(on_chain.finish().is_found())


func test_a_background_search_copies_its_options() -> void:
	var options := PathOptions.new()
	var chain := RoughGround.chain(10_000)
	var searches: Array[PathSearch] = []
	for _pair in 10:
		searches.append(_grid.find_route_async(ZERO, CORNER, options))
		searches.append(chain.find_route_async(0, 9999, options))
	options.blocked_cells.append(CORNER)
	options.max_cost = 0.0
	for search in searches:
		check(search.finish().is_found())


func test_an_edit_does_not_wait_for_background_searches() -> void:
	var searches: Array[PathSearch] = []
	for _search in 2000:
		searches.append(_grid.find_route_async(ZERO, CORNER))
	_grid.set_solid(CORNER)
	for search in searches:
		search.cancel()
	check_equal(searches[-1].finish().status, PathRoute.STATUS_CANCELLED)


func test_a_background_search_is_not_stepped() -> void:
	var search := _grid.find_route_async(ZERO, CORNER)
	expect_error(["PathSearch.step", "find_route_async"], search.step)
	expect_error(["PathSearch.step_for", "find_route_async"], search.step_for.bind(10))
	check(search.finish().is_found())


func test_each_background_search_emits_once_and_is_then_freed() -> void:
	var watchers: Array[WeakRef] = []
	for index in 30:
		var search := _grid.find_route_async(ZERO, CORNER / (1 + index % 7))
		watchers.append(weakref(search))
		search.finished.connect(_emitted.append)
		if index % 3 == 1:
			search.cancel()
		elif index % 3 == 2:
			search.finish()
	while watchers.any(func(watcher: WeakRef) -> bool: return watcher.get_ref() != null):
		await frames()
	check_equal(_emitted.size(), 30)


func test_a_search_that_ends_on_another_thread_emits_on_the_main_one() -> void:
	var search := _grid.begin_search(ZERO, Vector2i(9, 9))
	var thread := Thread.new()
	thread.start(search.finish)
	check_equal(await search.finished, thread.wait_to_finish())
	check_equal(OS.get_thread_caller_id(), OS.get_main_thread_id())


func test_a_background_search_that_a_thread_ends_emits_once() -> void:
	var searches: Array[PathSearch] = []
	for _search in 200:
		searches.append(_grid.find_route_async(ZERO, CORNER))
		searches[-1].finished.connect(_emitted.append)
	var cancel := func(index: int) -> void: searches[index].cancel()
	var task := WorkerThreadPool.add_group_task(cancel, searches.size())
	await frames()
	WorkerThreadPool.wait_for_group_task_completion(task)
	await frames(2)
	check_equal(_emitted.size(), searches.size())


func test_a_route_is_clear_until_something_lies_ahead_on_it() -> void:
	var grid := PathGrid.from_text(".....\n.....")
	var options := PathOptions.new()
	options.agent_size = 2
	var small := grid.find_route(ZERO, Vector2i(3, 0))
	var large := grid.find_route(ZERO, Vector2i(3, 0), options)
	options.agent_size = 1
	grid.set_solid(Vector2i(1, 1))
	check(grid.is_route_clear(small) and not grid.is_route_clear(large))
	check(grid.is_route_clear(large, 2))
	check(not grid.is_route_clear(grid.find_route(ZERO, Vector2i.ONE)))
	check(not expect_error(["is_route_clear", "null"], grid.is_route_clear.bind(null)))
	check(not expect_error(["from_index", "-1"], grid.is_route_clear.bind(small, -1)))
	var on_waypoints := RoughGround.chain(2).find_route(0, 1)
	check(not expect_error(["is_route_clear", "PathGrid"], grid.is_route_clear.bind(on_waypoints)))


func test_each_call_from_a_thread_sees_one_revision() -> void:
	var grid := PathGrid.create(Rect2i(0, 0, 100, 3))
	var options := PathOptions.new()
	var query := func() -> Array[float]:
		var costs: Array[float] = []
		for _query in 500:
			costs.append(grid.find_route(ZERO, Vector2i(99, 0), options).cost)
			costs.append(grid.find_routes([ZERO], [Vector2i(99, 0)])[0].cost)
		return costs
	var threads: Array[Thread] = [Thread.new(), Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(query)
	while threads.any(func(thread: Thread) -> bool: return thread.is_alive()):
		grid.fill_cost(grid.region, 3 - grid.get_cost(ZERO))
		options.allow_partial = not options.allow_partial
	for thread in threads:
		var costs: Array[float] = thread.wait_to_finish()
		check_equal(costs.count(99.0) + costs.count(198.0), 1000)


func test_each_call_on_waypoints_sees_one_revision() -> void:
	var chain := RoughGround.chain(100)
	var near := PackedVector3Array(range(100).map(chain.get_point_position))
	var far := Transform3D().scaled(2.0 * Vector3.ONE) * near
	var query := func(_index: int) -> float: return chain.find_route(0, 99).cost
	var thread := Thread.new()
	thread.start(func() -> Array: return range(500).map(query))
	while thread.is_alive():
		chain.add_points(range(100), far)
		chain.add_points(range(100), near)
	var costs: Array = thread.wait_to_finish()
	check_equal(costs.count(99.0) + costs.count(198.0), 500)


func test_every_class_can_be_made_and_used_on_a_worker() -> void:
	var costs: Array[float] = []
	var use_all := func() -> void:
		var grid := PathGrid.new()
		grid.region = Rect2i(0, 0, 3, 1)
		costs.append(grid.find_route(ZERO, Vector2i(2, 0), PathOptions.new()).cost)
		costs.append(grid.find_route_async(ZERO, Vector2i(2, 0)).finish().cost)
		costs.append(WrappedGrid.new(grid).find_route(0, 2).cost)
		costs.append(RoughGround.chain(3).begin_search(0, 2).finish().cost)
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(use_all))
	check_equal(costs, [2.0, 2.0, 2.0, 2.0])


func test_a_resource_can_be_loaded_on_a_thread() -> void:
	var path := "user://threaded_options.tres"
	var options := PathOptions.new()
	options.terrain_costs = {3: 2.5}
	ResourceSaver.save(options, path)
	ResourceLoader.load_threaded_request(path)
	check_equal(ResourceLoader.load_threaded_get(path).terrain_costs, {3: 2.5})
	DirAccess.remove_absolute(path)


func test_a_refused_typed_call_does_not_return_the_last_call_s_result() -> void:
	var options := PathOptions.new()
	var statuses: Array[int] = []
	var ask_twice := func() -> void:
		for _attempt in 2:
			statuses.append(_grid.find_route(ZERO, ZERO, options).status)
			options.blocked_cells.append(0)
	expect_error(["blocked_cells"], ask_twice)
	check_equal(statuses, [PathRoute.STATUS_FOUND, PathRoute.STATUS_FAILED])
