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


static func new_astar(cells: Rect2i) -> AStarGrid2D:
	var astar := AStarGrid2D.new()
	astar.region = cells
	astar.update()
	return astar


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


func set_solid(cell: Vector2i, solid: bool) -> void:
	costs[cell.y * size.x + cell.x] = 0.0 if solid else 1.0


## Opens a wall, or closes an open cell.
func flip(cell: Vector2i) -> void:
	set_solid(cell, cost_of(cell) > 0.0)


## The cells of [param rect] as a map of their own, with no queries.
func part(rect: Rect2i) -> BenchMap:
	var other := BenchMap.new(title, rect.size)
	for index in other.costs.size():
		other.costs[index] = cost_of(rect.position + other.cell_at(index))
	return other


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
	var astar := new_astar(region())
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	if diagonals:
		astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	astar.default_estimate_heuristic = astar.default_compute_heuristic
	for index in costs.size():
		if costs[index] == 0.0:
			astar.set_point_solid(cell_at(index))
		elif costs[index] != 1.0:
			astar.set_point_weight_scale(cell_at(index), costs[index])
	return astar


## The map as tiles, whose column in the atlas is their cost. The costs must be whole and below 5.
func to_layer() -> TileMapLayer:
	var tile_set := TileSet.new()
	for index in 2:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(index, ["solid", "cost"][index])
		tile_set.set_custom_data_layer_type(index, [TYPE_BOOL, TYPE_FLOAT][index])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for cost in 5:
		atlas.create_tile(Vector2i(cost, 0))
		atlas.get_tile_data(Vector2i(cost, 0), 0).set_custom_data("solid", cost == 0)
		atlas.get_tile_data(Vector2i(cost, 0), 0).set_custom_data("cost", float(cost))
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	for index in costs.size():
		layer.set_cell(cell_at(index), 0, Vector2i(int(costs[index]), 0))
	return layer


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
