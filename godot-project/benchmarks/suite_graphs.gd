extends BenchSuite
## A PathGraph beside the same A*, asking the same graph, written in GDScript.

const ScriptAStar := preload("peers/script_a_star.gd")
const SIDE := 100
const QUERIES := 30
const ROUNDS := 3


## Square cells with four neighbours, kept as lists.
class Lattice:
	extends PathGraph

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
					neighbors[node].append(node + step.y * SIDE + step.x)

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


func bench_script_graph() -> void:
	heading("A graph of 10,000 nodes written in GDScript, for each route", "GDScript")
	var walls := maker.scattered(0.2, SIDE)
	maker.add_queries(walls, QUERIES)
	_race_script("one cost", walls)
	_race_script("costs from 1 to 4", maker.with_costs(walls, maker.random.randi_range.bind(1, 4)))


func _race_script(label: String, map: BenchMap) -> void:
	var graph := Lattice.new(map)
	var starts := map.starts.map(graph.cells.find)
	var goals := map.goals.map(graph.cells.find)
	var ours: Array[PackedInt64Array] = []
	var theirs: Array[PackedInt64Array] = []
	var find_ours := func() -> void:
		for index in QUERIES:
			ours.append(graph.find_route(starts[index], goals[index]).get_nodes())
	var find_theirs := func() -> void:
		for index in QUERIES:
			theirs.append(ScriptAStar.new().find_nodes(graph, starts[index], goals[index]))
	compare(label, time(find_ours, QUERIES, ROUNDS), time(find_theirs, QUERIES, ROUNDS), 2)
	verify(ours == theirs, "the routes differ")
