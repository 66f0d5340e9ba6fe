extends BenchSuite
## find_routes on all cores, beside a loop of find_route.

const ROUNDS := 3
const TARGET := 1.6


func bench_find_routes() -> void:
	heading("find_routes on %d cores, for each route" % OS.get_processor_count(), "one thread")
	var ratios: Array[float] = []
	for map in maps():
		ratios.append(_race_threads(map))
	mean(ratios, TARGET)


func _race_threads(map: BenchMap) -> float:
	var grid := map.to_grid(true)
	var single: Array[PathRoute] = []
	var parallel: Array[PathRoute] = []
	var one_by_one := func() -> void:
		for index in map.starts.size():
			single.append(grid.find_route(map.starts[index], map.goals[index]))
	var at_once := func() -> void: parallel.append_array(grid.find_routes(map.starts, map.goals))
	var theirs := time(one_by_one, map.starts.size(), ROUNDS)
	var ours := time(at_once, map.starts.size(), ROUNDS)
	for index in map.starts.size():
		var is_same := single[index].get_cells() == parallel[index].get_cells()
		verify(is_same, "%s: route %d differs" % [map.title, index])
	return compare(map.title, ours, theirs)
