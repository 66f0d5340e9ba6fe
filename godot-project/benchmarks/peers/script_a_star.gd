extends RefCounted
## PathGraph's search as one would write it in GDScript: the same order, and no checks or budget.

var _heap: Array[Entry] = []
var _pushes := 0


class Entry:
	var total: float
	var cost: float
	var sequence: int
	var node: int

	func is_before(other: Entry) -> bool:
		if total != other.total:
			return total < other.total
		return cost > other.cost if cost != other.cost else sequence < other.sequence


## The nodes of the cheapest route, or none.
func find_nodes(graph: PathGraph, start: int, goal: int) -> PackedInt64Array:
	var costs := {start: 0.0}
	var parents := {}
	_push(start, 0.0, graph._estimate(start, goal))
	while not _heap.is_empty():
		var entry := _pop()
		var node := entry.node
		if entry.cost > costs[node]:
			continue
		if node == goal:
			return _trace(parents, goal)
		for index: int in graph._get_neighbor_count(node):
			var next: int = graph._get_neighbor(node, index)
			var cost: float = entry.cost + graph._get_step_cost(node, next)
			if cost < costs.get(next, INF):
				costs[next] = cost
				parents[next] = node
				_push(next, cost, graph._estimate(next, goal))
	return PackedInt64Array()


func _trace(parents: Dictionary, goal: int) -> PackedInt64Array:
	var nodes := PackedInt64Array([goal])
	while nodes[-1] in parents:
		nodes.append(parents[nodes[-1]])
	nodes.reverse()
	return nodes


func _push(node: int, cost: float, estimate: float) -> void:
	var entry := Entry.new()
	entry.total = cost + estimate
	entry.cost = cost
	entry.sequence = _pushes
	entry.node = node
	_pushes += 1
	var place := _heap.size()
	_heap.append(entry)
	while place > 0 and entry.is_before(_heap[(place - 1) >> 1]):
		_heap[place] = _heap[(place - 1) >> 1]
		place = (place - 1) >> 1
	_heap[place] = entry


func _pop() -> Entry:
	var first := _heap[0]
	var last: Entry = _heap.pop_back()
	var size := _heap.size()
	var place := 0
	while 2 * place + 1 < size:
		var child := 2 * place + 1
		if child + 1 < size and _heap[child + 1].is_before(_heap[child]):
			child += 1
		if not _heap[child].is_before(last):
			break
		_heap[place] = _heap[child]
		place = child
	if size > 0:
		_heap[place] = last
	return first
