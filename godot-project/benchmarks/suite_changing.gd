extends BenchSuite
## Routes on maps that have just been loaded or edited, so that little is known from earlier ones.

const TRACE_QUERIES := 2000
const LOADS := 5


func bench_trace() -> void:
	var trace := (
		BenchTrace.read(trace_file) if trace_file else BenchTrace.explored(maker, TRACE_QUERIES)
	)
	heading("A trace of edits and queries, for each query with its edits")
	chart("Routes: a trace of edits and queries", _race_trace(trace))


func bench_edit_before_each() -> void:
	heading("A cell edited before every query, for the two together")
	var plain: Array[float] = []
	var prepared: Array[float] = []
	for map in sampled_maps():
		var ratios := _race_trace(BenchTrace.restless(maker, map))
		plain.append(ratios[0])
		prepared.append(ratios[-1])
	var means: Array[float] = [mean(plain)]
	means.append(mean(prepared, NO_TARGET, "geometric mean after prepare()"))
	chart("Routes: an edit before every query", means)


func bench_first_query() -> void:
	heading("The first route on a map that has just been loaded, or for the engine built")
	var folder := DirAccess.create_temp("beeline")
	var path := folder.get_current_dir().path_join("grid.res")
	var alone: Array[float] = []
	var with_loading: Array[float] = []
	for map in sampled_maps():
		ResourceSaver.save(map.to_grid(true), path)
		var ours := Vector2.ZERO
		var theirs := Vector2.ZERO
		var count := mini(LOADS, map.starts.size())
		for turn in count:
			@warning_ignore("integer_division")
			var query := (2 * turn + 1) * map.starts.size() / (2 * count)
			var times := _first_query(map, path, map.starts[query], map.goals[query])
			ours += times[0] / count
			theirs += times[1] / count
		alone.append(compare(map.title, ours.y, theirs.y))
		with_loading.append((theirs.x + theirs.y) / (ours.x + ours.y))
	chart("Routes: the first after loading", [mean(alone)])
	mean(with_loading, NO_TARGET, "geometric mean, with the loading or building")


## For Beeline and for the engine, the microseconds to get the map (x) and then the route (y).
func _first_query(map: BenchMap, path: String, start: Vector2i, goal: Vector2i) -> Array[Vector2]:
	var clock: Array[int] = [Time.get_ticks_usec()]
	var grid: PathGrid = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	clock.append(Time.get_ticks_usec())
	var ours := grid.find_route(start, goal).get_points()
	clock.append(Time.get_ticks_usec())
	var astar := map.to_astar(true)
	clock.append(Time.get_ticks_usec())
	var theirs := astar.get_point_path(start, goal)
	clock.append(Time.get_ticks_usec())
	verify_costs(map, ours, theirs, start, goal, true)
	return [
		Vector2(clock[1] - clock[0], clock[2] - clock[1]),
		Vector2(clock[3] - clock[2], clock[4] - clock[3]),
	]


## Prints a row without prepare() and one with it, and returns their ratios.
func _race_trace(trace: BenchTrace) -> Array[float]:
	var map := trace.map
	var astar := map.to_astar(true)
	var theirs: Array[PackedVector2Array] = []
	var stamp := func(patch: BenchTrace.Patch) -> void: patch.stamp(astar.set_point_solid)
	var find := func(index: int) -> void:
		theirs.append(astar.get_point_path(map.starts[index], map.goals[index]))
	var their_time := time(trace.play.bind(stamp, find), map.starts.size())
	var ratios: Array[float] = []
	for prepares: bool in [false, true]:
		var grid := map.to_grid(true)
		if prepares:
			grid.prepare()
		var label := map.title + (", after prepare()" if prepares else "")
		ratios.append(compare(label, _time_trace(trace, grid, theirs), their_time))
	return ratios


## Microseconds for a query on [param grid], whose routes must match the engine's.
func _time_trace(trace: BenchTrace, grid: PathGrid, theirs: Array[PackedVector2Array]) -> float:
	var map := trace.map.copy()
	var ours: Array[PackedVector2Array] = []
	var stamp := func(patch: BenchTrace.Patch) -> void: grid.set_costs(patch.rect, patch.costs)
	var find := func(index: int) -> void:
		ours.append(grid.find_route(map.starts[index], map.goals[index]).get_points())
	var our_time := time(trace.play.bind(stamp, find), map.starts.size())
	var check := func(index: int) -> void:
		verify_costs(map, ours[index], theirs[index], map.starts[index], map.goals[index], true)
	trace.play(func(patch: BenchTrace.Patch) -> void: patch.stamp(map.set_solid), check)
	return our_time
