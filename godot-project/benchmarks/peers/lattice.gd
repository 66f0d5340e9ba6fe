extends PathGraph
## A map as a graph written in GDScript: square cells with four neighbours, kept as lists.

var costs: PackedFloat64Array
var cells: Array[Vector2i] = []
var neighbors: Array[PackedInt64Array] = []


func _init(map: BenchMap) -> void:
	costs = map.costs
	for node in costs.size():
		cells.append(map.cell_at(node))
		neighbors.append(PackedInt64Array())
		for step in MapMaker.STEPS:
			if map.cost_of(cells[node] + step) > 0.0:
				neighbors[node].append(node + step.y * map.size.x + step.x)


func _is_valid_node(node: int) -> bool:
	return costs[node] > 0.0


func _get_neighbor_count(node: int) -> int:
	return neighbors[node].size()


func _get_neighbor(node: int, index: int) -> int:
	return neighbors[node][index]


func _get_step_cost(_from_node: int, to_node: int) -> float:
	return costs[to_node]


func _estimate(from_node: int, goal_node: int) -> float:
	var offset := (cells[from_node] - cells[goal_node]).abs()
	return offset.x + offset.y
