extends BenchSuite
## A PathGraph beside the same A*, asking the same graph, written in GDScript.

const Lattice := preload("peers/lattice.gd")
const ScriptAStar := preload("peers/script_a_star.gd")
const SIDE := 100
const QUERIES := 30
const ROUNDS := 3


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
