extends TestCase
## Routes from a ring to its centre spread over the map, where AStarGrid2D's merge into lanes.

const RADIUS := 40
const REGION := Rect2i(-45, -45, 91, 91)
## Nearer to the centre than this, routes have to share cells.
const HUB_RADIUS := 10
const FOUR := PathGrid.DIAGONAL_MODE_NEVER
const EIGHT := PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES

var _ring := LineTools.get_ring_cells(Vector2i.ZERO, RADIUS)


func test_on_open_ground_of_any_cost_every_route_is_its_line() -> void:
	for cost: float in [0.001, 0.3, 1.0, 7.0, 1e9]:
		for mode: PathGrid.DiagonalMode in [FOUR, EIGHT]:
			var grid := PathGrid.create(REGION, mode)
			grid.fill_cost(REGION, cost)
			var line_mode := LineTools.LINE_ORTHOGONAL if mode == FOUR else LineTools.LINE_DIAGONAL
			for spawn in _ring:
				var line := LineTools.get_line_cells(spawn, Vector2i.ZERO, line_mode)
				check_equal(_route_cells(spawn, grid), line)


func test_on_open_ground_no_cell_is_busy() -> void:
	check_equal(_busiest(_route_cells.bind(PathGrid.create(REGION, EIGHT))), 5)
	check(_busiest(_route_cells.bind(PathGrid.create(REGION, FOUR))) <= 8)


func test_among_walls_with_four_directions_the_busiest_cell_carries_half() -> void:
	_check_spread(FOUR, AStarGrid2D.HEURISTIC_MANHATTAN, 0.5)


func test_among_walls_with_eight_directions_the_busiest_cell_carries_three_quarters() -> void:
	_check_spread(EIGHT, AStarGrid2D.HEURISTIC_OCTILE, 0.75)


func _check_spread(mode: int, heuristic: AStarGrid2D.Heuristic, share: float) -> void:
	var ours: Array[int] = []
	var theirs: Array[int] = []
	for map_seed in 8:
		var grid := PathGrid.create(REGION, mode as PathGrid.DiagonalMode)
		var astar := AStarGrid2D.new()
		astar.region = REGION
		astar.diagonal_mode = mode as AStarGrid2D.DiagonalMode
		astar.default_compute_heuristic = heuristic
		astar.default_estimate_heuristic = heuristic
		astar.update()
		for wall in _scattered_walls(map_seed):
			grid.set_solid(wall)
			astar.set_point_solid(wall)
		ours.append(_busiest(_route_cells.bind(grid)))
		theirs.append(_busiest(astar.get_id_path.bind(Vector2i.ZERO)))
	check(_sum(ours) <= share * _sum(theirs), "%s against the engine's %s" % [ours, theirs])


func _scattered_walls(map_seed: int) -> Array[Vector2i]:
	var random := RandomNumberGenerator.new()
	random.seed = map_seed
	var walls: Array[Vector2i] = []
	for y in range(REGION.position.y, REGION.end.y):
		for x in range(REGION.position.x, REGION.end.x):
			var cell := Vector2i(x, y)
			if random.randf() < 0.05 and cell != Vector2i.ZERO and cell not in _ring:
				walls.append(cell)
	return walls


## The most routes that cross one cell outside the hub.
func _busiest(cells_from: Callable) -> int:
	var visits := {}
	for spawn in _ring:
		for cell: Vector2i in cells_from.call(spawn):
			if cell.length() >= HUB_RADIUS:
				visits[cell] = visits.get(cell, 0) + 1
	return visits.values().max()


func _route_cells(spawn: Vector2i, grid: PathGrid) -> Array[Vector2i]:
	return grid.find_route(spawn, Vector2i.ZERO).get_cells()


func _sum(counts: Array[int]) -> int:
	return counts.reduce(func(total: int, count: int) -> int: return total + count)
