extends BenchSuite
## Routes so short that the cost of a call and of setting up a search decides.

const QUERIES := 5000
const STEPS := 5


func bench_five_steps() -> void:
	heading("A goal 5 steps away on a 1024x1024 map")
	var ratios: Array[float] = []
	for share: float in [0.0, 0.1]:
		var ground := maker.scattered(share, 1024)
		for diagonals: bool in [false, true]:
			var map := ground.copy()
			map.title = _title(share, diagonals)
			_add_short_queries(map, diagonals)
			ratios.append(race(map, diagonals, 1))
	chart("Routes: 5 steps on 1024x1024", [mean(ratios)], [1])


func bench_tiny_maps() -> void:
	heading("Any route on a 32x32 map")
	var ratios: Array[float] = []
	for share: float in [0.0, 0.1, 0.3]:
		var map := maker.scattered(share, 32)
		maker.add_queries(map, QUERIES)
		for diagonals: bool in [false, true]:
			map.title = _title(share, diagonals)
			ratios.append(race(map, diagonals, 3))
	chart("Routes: any on 32x32", [mean(ratios)], [3])


## Keeps the pairs whose route has exactly five steps, on a grid that is not the one raced.
func _add_short_queries(map: BenchMap, diagonals: bool) -> void:
	var grid := map.to_grid(diagonals)
	while map.starts.size() < QUERIES:
		var start := maker.any_cell(map)
		var goal := start + Vector2i(_offset(), _offset())
		if grid.find_route(start, goal).size() == STEPS + 1:
			map.starts.append(start)
			map.goals.append(goal)


func _offset() -> int:
	return maker.random.randi_range(-STEPS, STEPS)


func _title(share: float, diagonals: bool) -> String:
	return "%d%% walls, %d directions" % [roundi(100 * share), 8 if diagonals else 4]
