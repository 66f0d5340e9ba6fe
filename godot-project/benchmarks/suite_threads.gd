extends BenchSuite
## find_routes on all cores, beside a loop of find_route. Each round has new grids, so that no
## search gains from having been made before.

const ROUNDS := 3
const CONTROL_QUERIES := 50
const TARGET := 1.6


func bench_find_routes() -> void:
	heading("find_routes on %d cores, for each route" % OS.get_processor_count(), "one thread")
	var ratios: Array[float] = []
	for map in maps():
		ratios.append(_race_threads(map))
	mean(ratios, TARGET)
	_measure_the_machine(maps()[0])


## Virtual cores often share a real one. This is what threads gain on work that shares nothing.
func _measure_the_machine(map: BenchMap) -> void:
	var jobs: Array[Callable] = []
	for _core in OS.get_processor_count():
		jobs.append(_search_in_the_engine.bind(map.to_astar(true), map))
	var in_turn := func() -> void:
		for job in jobs:
			job.call()
	var at_once := func() -> void:
		var threads: Array[Thread] = []
		for job in jobs:
			threads.append(Thread.new())
			threads[-1].start(job)
		for thread in threads:
			thread.wait_to_finish()
	var count := jobs.size() * mini(CONTROL_QUERIES, map.starts.size())
	var label := "control: an AStarGrid2D for each thread"
	compare(label, time(at_once, count, ROUNDS), time(in_turn, count, ROUNDS))


func _search_in_the_engine(astar: AStarGrid2D, map: BenchMap) -> void:
	for index in mini(CONTROL_QUERIES, map.starts.size()):
		astar.get_id_path(map.starts[index], map.goals[index])


func _race_threads(map: BenchMap) -> float:
	var single: Array[PathRoute] = []
	var parallel: Array[PathRoute] = []
	var one_by_one := func(grid: PathGrid) -> void:
		for index in map.starts.size():
			single.append(grid.find_route(map.starts[index], map.goals[index]))
	var at_once := func(grid: PathGrid) -> void:
		parallel.append_array(grid.find_routes(map.starts, map.goals))
	var theirs := INF
	var ours := INF
	for _round in ROUNDS:
		theirs = minf(theirs, time(one_by_one.bind(map.to_grid(true)), map.starts.size()))
		ours = minf(ours, time(at_once.bind(map.to_grid(true)), map.starts.size()))
	for index in map.starts.size():
		var is_same := single[index].get_cells() == parallel[index].get_cells()
		verify(is_same, "%s: route %d differs" % [map.title, index])
	return compare(map.title, ours, theirs)
