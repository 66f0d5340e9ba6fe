extends BenchSuite
## The growth of the engine's process, by `ps`. `cargo xtask bench-core` counts exact allocations.

const PROBE := "res://benchmarks/harness/memory_probe.gd"
## The second has ten times the cells.
const SIDES: Array[int] = [512, 1619]


func bench_resident() -> void:
	for side in SIDES:
		heading("Resident bytes a cell, %dx%d with 20%% walls" % [side, side])
		_measure("one cost", _probe(side, 1), 4)
		_measure("costs 1 to 4", _probe(side, 4), 12)


func _measure(label: String, growth: Dictionary, most: float) -> void:
	limit(label + ", the grid", growth.grid, most, "B", growth.engine)
	limit(label + ", more after a search from corner to corner", growth.search, 16, "B")
	limit(
		label + ", the grid after prepare()", growth.grid + growth.prepare, 48, "B", growth.engine
	)
	report.row([label + ", more for a field", BenchReport.amount(growth.field, "B")])


func _probe(side: int, top_cost: int) -> Dictionary:
	var project := ProjectSettings.globalize_path("res://")
	var engine := ["--headless", "--no-header", "--path", project, "--script", PROBE, "--"]
	var output := []
	OS.execute(OS.get_executable_path(), engine + [maker.random.seed, side, top_cost], output)
	return JSON.parse_string(output[0])
