class_name CallScene
extends RefCounted
## One object of each class at one size, and the engine's counterparts, for a [Snippet] to use.
##
## The map has 10% walls. The graphs have a tenth as many nodes as the map has cells.

const Lattice := preload("../peers/lattice.gd")
const ScriptAStar := preload("../peers/script_a_star.gd")
const SAMPLES := 8

var samples: Array[Sample] = []

var map: BenchMap
var region: Rect2i
var costs: PackedFloat64Array
var text := ""
var layer: TileMapLayer
var grid: PathGrid
var astar: AStarGrid2D
var prepared: PathGrid
var data: PackedByteArray
## The same map again, for edits.
var spare: PathGrid
var spare_astar: AStarGrid2D
var options := PathOptions.new()
var view := PathGridView.new()

## The samples' cells and goals, and the first of each.
var starts: Array[Vector2i]
var goals: Array[Vector2i]
var home: Vector2i
var away: Vector2i
var wall: Vector2i
## An eighth of the map's side, and a square with that side.
var reach: int
var patch: Rect2i
var positions := PackedVector2Array()

## All from [member home] to [member away].
var route: PathRoute
var points: PackedVector2Array
var search: PathSearch
var field: PathField

var graph: Lattice
var script_a_star := ScriptAStar
var ids := PackedInt64Array()
## A point with no edges.
var lone_id: int
var places := PackedVector3Array()
var pairs := PackedInt64Array()
var waypoints: PathWaypoints
var waypoint_data: PackedByteArray
var astar_3d := AStar3D.new()


## What varies from one call to the next.
class Sample:
	## Open cells that a route joins, and the cell above or below the first.
	var cell: Vector2i
	var goal: Vector2i
	var beside: Vector2i
	var position: Vector2
	## The grid's numbers for the cell and for an open neighbour.
	var node: int
	var next_node: int
	## Nodes of the graphs that a route joins, and where the first is.
	var id: int
	var goal_id: int
	var place: Vector3


func _init(maker: MapMaker, side: int) -> void:
	_make_grids(maker, side)
	route = grid.find_route(home, away)
	points = route.get_points()
	search = grid.begin_search(home, away)
	search.finish()
	field = grid.create_field([away])
	var small_map := _map_with_queries(maker, roundi(side / sqrt(10.0)))
	_make_graphs(small_map)
	for index in SAMPLES:
		samples.append(_sample(index, small_map))
	for _unit in 10 * side:
		positions.append(Vector2(maker.random.randf(), maker.random.randf()) * side)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		view.free()
		if layer:
			layer.free()


## The queries are the same at each size, to scale, so that their times show growth.
func _map_with_queries(maker: MapMaker, side: int) -> BenchMap:
	var made := maker.scattered(0.1, side)
	var random := MapMaker.new(maker.random.seed).random
	for ends: Array[Vector2i] in [made.starts, made.goals]:
		for _end in SAMPLES:
			ends.append(Vector2i(side * Vector2(random.randf(), random.randf())))
			made.fill(Rect2i(ends[-1], Vector2i.ONE).grow(1), 1.0)
	return made


func _make_grids(maker: MapMaker, side: int) -> void:
	map = _map_with_queries(maker, side)
	region = map.region()
	costs = map.costs
	for y in side:
		var row := Array(costs.slice(y * side, (y + 1) * side))
		text += "".join(row.map(func(cost: float) -> String: return "." if cost else "#")) + "\n"
	layer = map.to_layer()
	grid = map.to_grid(true)
	astar = map.to_astar(true)
	prepared = map.to_grid(true)
	prepared.prepare()
	data = grid.stored_data
	spare = map.to_grid(true)
	spare_astar = map.to_astar(true)
	starts = map.starts
	goals = map.goals
	home = starts[0]
	away = goals[0]
	wall = map.cell_at(costs.find(0.0))
	reach = side >> 3
	patch = Rect2i(reach, reach, reach, reach)


func _make_graphs(small_map: BenchMap) -> void:
	graph = Lattice.new(small_map)
	for id in graph.cells.size():
		ids.append(id)
		places.append(Vector3(graph.cells[id].x, 0, graph.cells[id].y))
		for neighbor in graph.neighbors[id]:
			if neighbor > id and graph.costs[id] > 0.0:
				pairs.append_array([id, neighbor])
	lone_id = graph.costs.find(0.0)
	waypoints = new_points()
	waypoints.connect_pairs(pairs)
	waypoint_data = waypoints.stored_data
	astar_3d = new_astar_3d(true)


func _sample(index: int, small_map: BenchMap) -> Sample:
	var sample := Sample.new()
	sample.cell = starts[index]
	sample.goal = goals[index]
	sample.beside = sample.cell + (Vector2i.UP if sample.cell.y else Vector2i.DOWN)
	sample.position = grid.cell_to_world(sample.cell)
	sample.node = grid.cell_to_node(sample.cell)
	sample.next_node = grid.get_neighbor(sample.node, 0)
	sample.id = graph.cells.find(small_map.starts[index])
	sample.goal_id = graph.cells.find(small_map.goals[index])
	sample.place = places[sample.id]
	return sample


func new_points() -> PathWaypoints:
	var built := PathWaypoints.new()
	built.add_points(ids, places)
	return built


## The engine's way to do what add_points does, and then connect_pairs.
func new_astar_3d(connects: bool) -> AStar3D:
	var built := AStar3D.new()
	for id in ids:
		built.add_point(id, places[id])
	for index in range(0, pairs.size() if connects else 0, 2):
		built.connect_points(pairs[index], pairs[index + 1])
	return built


## The engine's way to visit every cell that [member away] can reach.
func flood() -> void:
	astar.get_id_path(away, wall, true)
