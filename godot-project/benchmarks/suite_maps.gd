extends BenchSuite
## Routes across the benchmark maps, each query once, beside AStarGrid2D.
##
## Beeline runs them on two new grids, of which one was prepared.

const EDITS := 200
const MOST_EDIT_USEC := 1000.0
const MOST_PREPARE_MSEC := 500.0
## The size at which prepare() has its target.
const PREPARE_CELLS := 512 * 512

var _prepare_times: Array[float] = []
var _edit_times: Array[float] = []


func bench_eight_directions() -> void:
	_race_all("One cost, 8 directions", maps(), true, [250, 520])


func bench_edited() -> void:
	_race_all("One cost, 8 directions, after %d edits" % EDITS, maps(), true, [200, 350], EDITS)
	heading("set_solid after prepare()", "")
	report.row(["median", BenchReport.duration(percentile(_edit_times, 50))])
	limit("99th percentile", percentile(_edit_times, 99), MOST_EDIT_USEC, "µs")
	report.row(["longest", BenchReport.duration(_edit_times.max())])


func bench_four_directions() -> void:
	_race_all("One cost, 4 directions", maps(), false, [100, 200])


func bench_blobs() -> void:
	var muddy := maps().map(maker.with_blobs.bind(0.04, 3.0))
	_race_all("4% of cells in blobs of cost 3", muddy, true, [50, 130])


func bench_whole_costs() -> void:
	var costly := maps().map(maker.with_costs.bind(maker.random.randi_range.bind(1, 4)))
	_race_all("Every cell a random whole cost from 1 to 4", costly, true, [5, 15])


func bench_fractional_costs() -> void:
	var costly := maps().map(maker.with_costs.bind(maker.random.randf_range.bind(1, 4)))
	_race_all("Every cell a random fractional cost from 1 to 4", costly, true, [5, 15])


## The [param targets] are those without and with prepare().
func _race_all(
	title: String, race_maps: Array, diagonals: bool, targets: Array[float], edit_count := 0
) -> void:
	var columns := ["Engine", "Beeline", "Ratio", "Prepared", "Ratio", "prepare()"]
	report.table(title, ["Map"] + columns)
	var plain: Array[float] = []
	var prepared: Array[float] = []
	for map: BenchMap in race_maps:
		var ratios := _race_map(map, diagonals, maker.cells_to_flip(map, edit_count))
		plain.append(ratios[0])
		prepared.append(ratios[-1])
	heading(title + ", over all maps", "")
	var means: Array[float] = [mean(plain, targets[0])]
	means.append(mean(prepared, targets[1], "geometric mean after prepare()"))
	if _prepare_times:
		limit("longest prepare() on 512x512", _prepare_times.max() / 1000, MOST_PREPARE_MSEC, "ms")
	chart("Routes: " + title[0].to_lower() + title.substr(1), means, targets)


## Prints the map's row, and returns its ratios. The [param flips] are made after prepare().
func _race_map(source: BenchMap, diagonals: bool, flips: Array[Vector2i]) -> Array[float]:
	var map := source.copy()
	for cell in flips:
		map.flip(cell)
	var theirs: Array[PackedVector2Array] = []
	var their_time := time_engine(map, diagonals, theirs)
	var cells := [map.title, BenchReport.duration(their_time)]
	var ratios: Array[float] = []
	var prepare_time := NAN
	for prepares: bool in [false, true]:
		var grid := source.to_grid(diagonals)
		if prepares:
			prepare_time = time(grid.prepare)
		for cell in flips:
			var edit_time := time(grid.set_solid.bind(cell, map.cost_of(cell) == 0.0))
			if prepares:
				_edit_times.append(edit_time)
		var our_time := time_grid(grid, map, theirs)
		ratios.append(their_time / our_time)
		cells += [BenchReport.duration(our_time), BenchReport.amount(ratios[-1], "x")]
	if map.costs.size() == PREPARE_CELLS:
		_prepare_times.append(prepare_time)
	report.row(cells + [BenchReport.duration(prepare_time)])
	return ratios
