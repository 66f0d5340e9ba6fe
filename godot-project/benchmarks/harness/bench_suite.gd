class_name BenchSuite
extends RefCounted
## The base of every [code]benchmarks/suite_*.gd[/code]. Each [code]bench_*[/code] method is run.
##
## A missed target is reported; a wrong result fails the run.

const NO_TARGET := 0.0
const ROW := "  %-52s %13s %13s %9s  %s"
## The engine sums costs in 32 bits, so its route may be a shade dearer than the cheapest.
const COST_TOLERANCE := 1e-4

## Seeded afresh for each method, so that a method measures the same when it runs alone.
var maker: MapMaker
## Returns the benchmark maps; see [method maps].
var map_source: Callable
## The rows that have a target, for the closing table.
var verdicts: Array[String] = []

var _heading := ""


## The maps of MAP_DIR, or generated ones. All suites share them: edit only a copy.
func maps() -> Array[BenchMap]:
	return map_source.call()


## Starts a table.
func heading(title: String, peer := "engine") -> void:
	_heading = title
	print("\n", title)
	print(ROW % ["", "Beeline", peer, "ratio", "target"])


## Prints a row in which less is better, and returns how many times better Beeline is.
func compare(label: String, ours: float, theirs: float, target := NO_TARGET, unit := "µs") -> float:
	var ratio := theirs / ours
	_row(label, _amount(ours, unit), _amount(theirs, unit), ratio, target)
	return ratio


## Prints the geometric mean of [param ratios].
func mean(ratios: Array[float], target := NO_TARGET, label := "geometric mean") -> void:
	var log_sum := 0.0
	for ratio in ratios:
		log_sum += log(ratio)
	_row(label, "", "", exp(log_sum / ratios.size()), target)


## Prints a figure whose target is a ceiling. The peer's figure is optional.
func limit(label: String, ours: float, most: float, unit: String, theirs := NAN) -> void:
	var verdict := _verdict("at most " + _amount(most, unit), ours <= most)
	print(ROW % [label, _amount(ours, unit), _amount(theirs, unit), "", verdict])
	_record(label, _amount(ours, unit), verdict)


## Fails the run unless [param condition] holds.
func verify(condition: bool, message: String) -> void:
	if not condition:
		push_error("%s: %s" % [_heading, message])


## Microseconds for each of the [param calls] that [param action] makes, in its fastest round.
## A call of a [Callable] takes about 0.1 µs, so loop inside it.
func time(action: Callable, calls := 1, rounds := 1) -> float:
	var best := INF
	for _round in rounds:
		var begin := Time.get_ticks_usec()
		action.call()
		best = minf(best, Time.get_ticks_usec() - begin)
	return best / calls


## Times each of the map's queries once on each side, checks that the routes are legal and
## equally dear, prints the row and returns its ratio.
## Pass a [param grid] to race one that was prepared or edited into the state of [param map].
func race(map: BenchMap, diagonals: bool, target := NO_TARGET, grid: PathGrid = null) -> float:
	var racer := grid if grid else map.to_grid(diagonals)
	var astar := map.to_astar(diagonals)
	var starts := map.starts
	var goals := map.goals
	var ours: Array[PackedVector2Array] = []
	var theirs: Array[PackedVector2Array] = []
	var find_ours := func() -> void:
		for index in starts.size():
			ours.append(racer.find_route(starts[index], goals[index]).get_points())
	var find_theirs := func() -> void:
		for index in starts.size():
			theirs.append(astar.get_point_path(starts[index], goals[index]))
	var our_time := time(find_ours, starts.size())
	var their_time := time(find_theirs, starts.size())
	for index in starts.size():
		verify_costs(map, ours[index], theirs[index], starts[index], goals[index], diagonals)
	return compare(map.title, our_time, their_time, target)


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


func _row(label: String, ours: String, theirs: String, ratio: float, target: float) -> void:
	var verdict := "" if target == NO_TARGET else _verdict(_amount(target, "x"), ratio >= target)
	print((ROW % [label, ours, theirs, _amount(ratio, "x"), verdict]).strip_edges(false))
	if verdict:
		_record(label, _amount(ratio, "x"), verdict)


func _record(label: String, figure: String, verdict: String) -> void:
	verdicts.append("  %-82s %10s  %s" % [_heading + ": " + label, figure, verdict])


static func _verdict(target: String, is_met: bool) -> String:
	return "%s, %s" % [target, "met" if is_met else "MISSED"]


static func _amount(value: float, unit: String) -> String:
	if is_nan(value):
		return ""
	var decimals := 0 if value >= 100.0 or value == roundf(value) else 1 if value >= 10.0 else 2
	return "%.*f %s" % [decimals, value, unit]
