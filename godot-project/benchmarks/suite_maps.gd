extends BenchSuite
## Routes across the benchmark maps, each query once, beside AStarGrid2D.


func bench_eight_directions() -> void:
	heading("One cost, 8 directions")
	_race_all(maps(), true, 110)


func bench_four_directions() -> void:
	heading("One cost, 4 directions")
	_race_all(maps(), false, 60)


func bench_blobs() -> void:
	heading("4% of the open cells in blobs of cost 3, 8 directions")
	_race_all(maps().map(maker.with_blobs.bind(0.04, 3.0)), true, 25)


func bench_whole_costs() -> void:
	heading("Every cell a random whole cost from 1 to 4, 8 directions")
	_race_all(maps().map(maker.with_costs.bind(maker.random.randi_range.bind(1, 4))), true, 3)


func bench_fractional_costs() -> void:
	heading("Every cell a random fractional cost from 1 to 4, 8 directions")
	_race_all(maps().map(maker.with_costs.bind(maker.random.randf_range.bind(1, 4))), true, 3)


func _race_all(race_maps: Array, diagonals: bool, target: float) -> void:
	var ratios: Array[float] = []
	for map: BenchMap in race_maps:
		ratios.append(race(map, diagonals))
	mean(ratios, target)
