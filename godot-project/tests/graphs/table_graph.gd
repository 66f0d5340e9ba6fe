extends PathGraph
## A graph read from dictionaries, which tells a listener of each question that it is asked.

## Each node's edges, as a dictionary of targets and costs.
var edges := {}
var estimates := {}
var revision := 0
var neighbors_asked := 0
var expanded: Array[int] = []
## Called with the name of the question, before it is answered.
var listener := Callable()


func _init(edges_by_node := {}) -> void:
	edges = edges_by_node


func _is_valid_node(node: int) -> bool:
	_tell("valid")
	return node in edges


func _get_neighbor_count(node: int) -> int:
	expanded.append(node)
	_tell("count")
	return edges[node].size()


func _get_neighbor(node: int, index: int) -> int:
	neighbors_asked += 1
	_tell("neighbor")
	return edges[node].keys()[index]


func _get_step_cost(from_node: int, to_node: int) -> float:
	_tell("cost")
	return edges[from_node][to_node]


func _estimate(from_node: int, _goal_node: int) -> float:
	_tell("estimate")
	return estimates.get(from_node, 0.0)


func _get_revision() -> int:
	return revision


func _tell(question: String) -> void:
	if listener.is_valid():
		listener.call(question)
