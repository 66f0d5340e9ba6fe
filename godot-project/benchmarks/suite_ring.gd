extends BenchSuite
## How far routes from a ring to its centre merge into lanes: the most that cross one cell.

const RADIUS := 40
const CENTER := Vector2i(50, 50)
## All routes meet near the centre, so cells nearer than this do not count.
const HUB_RADIUS := 10
const MAPS := 5


func bench_four_directions() -> void:
	heading("The busiest cell under a ring's routes, 4 directions")
	_measure_maps(false, 2.0)


func bench_eight_directions() -> void:
	heading("The busiest cell under a ring's routes, 8 directions")
	_measure_maps(true, 4.0 / 3.0)


func _measure_maps(diagonals: bool, target: float) -> void:
	_measure("open ground", maker.scattered(0.0, 2 * CENTER.x + 1), diagonals)
	var ratios: Array[float] = []
	for index in MAPS:
		var map := maker.scattered(0.05, 2 * CENTER.x + 1)
		ratios.append(_measure("5%% walls, map %d" % (index + 1), map, diagonals))
	mean([ratios.min()], target, "the worst map with walls")


func _measure(label: String, map: BenchMap, diagonals: bool) -> float:
	map.fill(Rect2i(CENTER, Vector2i.ONE), 1.0)
	var grid := map.to_grid(diagonals)
	var astar := map.to_astar(diagonals)
	var ours: Array[PackedVector2Array] = []
	var theirs: Array[PackedVector2Array] = []
	for start in LineTools.get_ring_cells(CENTER, RADIUS):
		if map.cost_of(start) > 0.0:
			ours.append(grid.find_route(start, CENTER).get_points())
			theirs.append(astar.get_point_path(start, CENTER))
			verify_costs(map, ours[-1], theirs[-1], start, CENTER, diagonals)
	return compare(label, _busiest(ours), _busiest(theirs), NO_TARGET, "routes")


func _busiest(routes: Array[PackedVector2Array]) -> int:
	var traffic := {}
	for route in routes:
		for point in route:
			var cell := Vector2i(point)
			if cell.distance_to(CENTER) >= HUB_RADIUS:
				traffic[cell] = traffic.get(cell, 0) + 1
	return traffic.values().max()
