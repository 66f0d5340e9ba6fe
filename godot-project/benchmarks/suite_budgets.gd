extends BenchSuite
## What one frame pays for a search on a huge map, beside the engine's time for a trivial route.

const SIDE := 4096
const SEARCHES := 200
const BUDGET_USEC := 100

var _grid := PathGrid.create(Rect2i(0, 0, SIDE, SIDE))


func bench_long_wall() -> void:
	heading("Round a long wall on 4096x4096; the engine finds 256 cells in a row")
	@warning_ignore("integer_division")
	_grid.fill_solid(Rect2i(SIDE / 2, 1, 1, SIDE - 2))
	for diagonals: bool in [false, true]:
		if diagonals:
			_grid.diagonal_mode = PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		var suffix := ", %d directions" % (8 if diagonals else 4)
		var theirs := _straight_route_time(diagonals)
		var step := percentile(await _call_times("step", 256), 99)
		var timed := await _call_times("step_for", BUDGET_USEC)
		compare("begin_search" + suffix, time(_begin_searches, SEARCHES), theirs, 1)
		compare("step(256), 99th percentile" + suffix, step, theirs, 1)
		# The 99th percentile also holds the time for which the system interrupts a call.
		for percent: int in [50, 99]:
			var overrun := percentile(timed, percent) - BUDGET_USEC
			limit("step_for overrun, %dth percentile" % percent + suffix, overrun, step, "µs")


## The engine's best time, on a map that is small enough to stay in the cache.
func _straight_route_time(diagonals: bool) -> float:
	var astar := BenchMap.new("open", Vector2i(256, 16)).to_astar(diagonals)
	var find := func() -> void:
		for _route in SEARCHES:
			astar.get_point_path(Vector2i(0, 8), Vector2i(255, 8))
	return time(find, SEARCHES, 5)


func _begin_searches() -> void:
	for _search in SEARCHES:
		_begin()


func _begin() -> PathSearch:
	var random := maker.random
	var start := Vector2i(random.randi_range(0, 1000), random.randi_range(0, SIDE - 1))
	var goal := Vector2i(random.randi_range(3000, SIDE - 1), random.randi_range(0, SIDE - 1))
	return _grid.begin_search(start, goal)


## The microseconds of every call that it takes to finish the searches.
func _call_times(method: StringName, budget: int) -> Array[float]:
	var times: Array[float] = []
	for _search in SEARCHES:
		var search := _begin()
		while search.is_pending():
			var begin := Time.get_ticks_usec()
			search.call(method, budget)
			times.append(Time.get_ticks_usec() - begin)
		verify(search.get_route().is_found(), "a search ended as %d" % search.status)
		# As in a game, an ended search emits and is freed before the next one begins.
		await (Engine.get_main_loop() as SceneTree).process_frame
	return times
