class_name BenchMap
extends RefCounted
## A map with its queries, from which both sides of a comparison are built.

var title: String
var size: Vector2i
## Row by row; 0 is a wall.
var costs: PackedFloat64Array
var starts: Array[Vector2i] = []
var goals: Array[Vector2i] = []
## Each query's published length, on a map that was read from a file.
var lengths: PackedFloat64Array


func _init(map_title: String, map_size: Vector2i, cost := 1.0) -> void:
	title = map_title
	size = map_size
	costs.resize(size.x * size.y)
	costs.fill(cost)


func region() -> Rect2i:
	return Rect2i(Vector2i.ZERO, size)


func cell_at(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % size.x, index / size.x)


func cost_of(cell: Vector2i) -> float:
	return costs[cell.y * size.x + cell.x] if region().has_point(cell) else 0.0


func fill(rect: Rect2i, cost: float) -> void:
	var inside := rect.intersection(region())
	for y in range(inside.position.y, inside.end.y):
		for x in range(inside.position.x, inside.end.x):
			costs[y * size.x + x] = cost


## A map with the same queries, whose costs can be changed.
func copy() -> BenchMap:
	var other := BenchMap.new(title, size)
	other.costs = costs.duplicate()
	other.starts = starts.duplicate()
	other.goals = goals.duplicate()
	return other


## With [param diagonals], eight directions that cut no corner; otherwise four.
func to_grid(diagonals: bool) -> PathGrid:
	var grid := PathGrid.create(region())
	if diagonals:
		grid.diagonal_mode = PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.set_costs(region(), costs)
	return grid


## The same map at the engine's fastest exact setting: the tightest heuristic, and no jumping.
func to_astar(diagonals: bool) -> AStarGrid2D:
	var astar := AStarGrid2D.new()
	astar.region = region()
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	if diagonals:
		astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	astar.default_estimate_heuristic = astar.default_compute_heuristic
	astar.update()
	for index in costs.size():
		if costs[index] == 0.0:
			astar.set_point_solid(cell_at(index))
		elif costs[index] != 1.0:
			astar.set_point_weight_scale(cell_at(index), costs[index])
	return astar


## What it costs to walk [param points], which may be cells' corners or their centres.
## NaN unless they lead from [param start] to [param goal] by legal steps.
func walk(points: PackedVector2Array, start: Vector2i, goal: Vector2i, diagonals: bool) -> float:
	if points.is_empty() or Vector2i(points[0]) != start or cost_of(start) == 0.0:
		return NAN
	var total := 0.0
	var here := start
	for index in range(1, points.size()):
		var next := Vector2i(points[index])
		var length_squared := here.distance_squared_to(next)
		var cost := cost_of(next)
		var is_legal := length_squared == 1
		if diagonals and length_squared == 2:
			is_legal = cost_of(Vector2i(here.x, next.y)) * cost_of(Vector2i(next.x, here.y)) > 0.0
		if not is_legal or cost == 0.0:
			return NAN
		total += sqrt(length_squared) * cost
		here = next
	return total if here == goal else NAN
