extends PathGraph
## A PathGrid, seen through a script.

var _grid: PathGrid


func _init(grid: PathGrid) -> void:
	_grid = grid


func _is_valid_node(node: int) -> bool:
	return _grid.is_valid_node(node)


func _get_neighbor_count(node: int) -> int:
	return _grid.get_neighbor_count(node)


func _get_neighbor(node: int, index: int) -> int:
	return _grid.get_neighbor(node, index)


func _get_step_cost(from_node: int, to_node: int) -> float:
	return _grid.get_step_cost(from_node, to_node)


func _estimate(from_node: int, goal_node: int) -> float:
	return _grid.estimate(from_node, goal_node)


func _get_revision() -> int:
	return _grid.get_revision()
