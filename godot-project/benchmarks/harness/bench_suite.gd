class_name BenchSuite
extends RefCounted
## The base of every [code]benchmarks/suite_*.gd[/code]. Each [code]bench_*[/code] method is run.
##
## A missed target is reported; a wrong result fails the run.

const NO_TARGET := 0.0
## The engine sums costs in 32 bits, so its route may be a shade dearer than the cheapest.
const COST_TOLERANCE := 1e-4
## The share of the maps, and of their queries, in [method sampled_maps].
const MAP_STRIDE := 2
const QUERY_STRIDE := 5

## Seeded afresh for each method, so that a method measures the same when it runs alone.
var maker: MapMaker
## Returns the benchmark maps; see [method maps].
var map_source: Callable
## A published trace of edits and queries, or nothing.
var trace_file := ""
var report := BenchReport.new()


## The maps of MAP_DIR, or generated ones. All suites share them: edit only a copy.
func maps() -> Array[BenchMap]:
	return map_source.call()


## Copies of some of the maps with some of their queries, for a suite whose rows are many.
func sampled_maps() -> Array[BenchMap]:
	var copies: Array[BenchMap] = []
	for source: BenchMap in maps().slice(0, maps().size(), MAP_STRIDE):
		var map := source.copy()
		map.starts = map.starts.slice(0, map.starts.size(), QUERY_STRIDE)
		map.goals = map.goals.slice(0, map.goals.size(), QUERY_STRIDE)
		copies.append(map)
	return copies


## Starts a table for [method compare], [method mean] and [method limit].
func heading(title: String, peer := "Engine") -> void:
	report.table(title, ["", "Beeline", peer, "Ratio", "Target".lpad(24)])


## Prints a row in which less is better, and returns how many times better Beeline is.
func compare(label: String, ours: float, theirs: float, target := NO_TARGET, unit := "µs") -> float:
	var ratio := theirs / ours
	var figures := [BenchReport.amount(ours, unit), BenchReport.amount(theirs, unit)]
	report.row([label] + figures + judged(label, ratio, target))
	return ratio


## Prints the geometric mean of [param ratios], and returns it.
func mean(ratios: Array[float], target := NO_TARGET, label := "geometric mean") -> float:
	report.row([label, "", ""] + judged(label, geometric_mean(ratios), target))
	return geometric_mean(ratios)


## Prints a figure whose target is a ceiling. The peer's figure is optional.
func limit(label: String, ours: float, most: float, unit: String, theirs := NAN) -> void:
	var figure := BenchReport.amount(ours, unit)
	var target := "at most " + BenchReport.amount(most, unit)
	var verdict := report.verdict(label, figure, target, ours <= most)
	var ratio := BenchReport.amount(theirs / ours, "x")
	report.row([label, figure, BenchReport.amount(theirs, unit), ratio, verdict])


## The cells for a ratio and for its target, which is noted for the closing table.
func judged(label: String, ratio: float, target: float) -> Array:
	var figure := BenchReport.amount(ratio, "x")
	if target == NO_TARGET:
		return [figure, ""]
	return [figure, report.verdict(label, figure, BenchReport.amount(target, "x"), ratio >= target)]


## Adds a bar to the chart. A second ratio and target are those after prepare().
func chart(label: String, ratios: Array[float], targets: Array[float] = []) -> void:
	targets.resize(ratios.size())
	report.bars.append({"label": label, "ratios": ratios, "targets": targets})


## Fails the run unless [param condition] holds.
func verify(condition: bool, message: String) -> void:
	if not condition:
		push_error(message)


## Microseconds for each of the [param calls] that [param action] makes, in its fastest round.
## A call of a [Callable] takes about 0.1 µs, so loop inside it.
func time(action: Callable, calls := 1, rounds := 1) -> float:
	var best := INF
	for _round in rounds:
		var begin := Time.get_ticks_usec()
		action.call()
		best = minf(best, Time.get_ticks_usec() - begin)
	return best / calls


## Times each of the map's queries once on each side, prints the row and returns its ratio.
func race(map: BenchMap, diagonals: bool, target := NO_TARGET) -> float:
	var theirs: Array[PackedVector2Array] = []
	var their_time := time_engine(map, diagonals, theirs)
	return compare(map.title, time_grid(map.to_grid(diagonals), map, theirs), their_time, target)


## The engine's microseconds for a query of [param map]. Its routes are added to [param routes].
func time_engine(map: BenchMap, diagonals: bool, routes: Array[PackedVector2Array]) -> float:
	var astar := map.to_astar(diagonals)
	var starts := map.starts
	var goals := map.goals
	var find := func() -> void:
		for index in starts.size():
			routes.append(astar.get_point_path(starts[index], goals[index]))
	return time(find, starts.size())


## The same for a [param grid] in the state of [param map], whose routes must match the engine's.
func time_grid(grid: PathGrid, map: BenchMap, theirs: Array[PackedVector2Array]) -> float:
	var starts := map.starts
	var goals := map.goals
	var ours: Array[PackedVector2Array] = []
	var find := func() -> void:
		for index in starts.size():
			ours.append(grid.find_route(starts[index], goals[index]).get_points())
	var our_time := time(find, starts.size())
	var diagonals := grid.diagonal_mode != PathGrid.DIAGONAL_MODE_NEVER
	for index in starts.size():
		verify_costs(map, ours[index], theirs[index], starts[index], goals[index], diagonals)
	return our_time


## Fails the run unless both routes are legal and equally dear, or both are empty.
func verify_costs(
	map: BenchMap,
	ours: PackedVector2Array,
	theirs: PackedVector2Array,
	start: Vector2i,
	goal: Vector2i,
	diagonals: bool
) -> void:
	if ours.is_empty() and theirs.is_empty():
		return
	var our_cost := map.walk(ours, start, goal, diagonals)
	var their_cost := map.walk(theirs, start, goal, diagonals)
	var facts := [map.title, start, goal, our_cost, their_cost]
	verify(
		absf(our_cost - their_cost) <= COST_TOLERANCE * their_cost,
		"%s, %s to %s: Beeline's route costs %s and the engine's %s" % facts
	)


static func geometric_mean(values: Array[float]) -> float:
	var log_sum := 0.0
	for value in values:
		log_sum += log(value)
	return exp(log_sum / values.size())


static func percentile(values: Array[float], percent: int) -> float:
	values.sort()
	return values[int(percent / 100.0 * values.size())]
