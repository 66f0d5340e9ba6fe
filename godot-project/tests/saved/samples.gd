extends RefCounted
## The resources that the files beside this script hold. Every later version must open those files.


static func grid() -> PathGrid:
	var sample := PathGrid.create(
		Rect2i(-3, -2, 9, 70), PathGrid.DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE
	)
	sample.diagonal_cost = 1.5
	sample.cell_size = Vector2(64, 32)
	sample.cell_shape = PathGrid.CELL_SHAPE_ISOMETRIC_DOWN
	sample.origin = Vector2(-8, 0.25)
	sample.fill_cost(Rect2i(0, 0, 3, 66), 0.1)
	sample.fill_solid(Rect2i(2, 1, 3, 2))
	sample.fill_terrain(Rect2i(-3, 60, 4, 4), 255)
	sample.set_sight(Vector2i(2, 1), PathGrid.SIGHT_CLEAR)
	sample.set_sight(Vector2i(5, 67), PathGrid.SIGHT_OPAQUE)
	sample.set_step_blocked(Vector2i(0, 0), Vector2i(0, 1))
	sample.add_link(Vector2i(-3, -2), Vector2i(5, 67), 2.25)
	return sample


static func waypoints() -> PathWaypoints:
	var sample := PathWaypoints.new()
	sample.add_points([0, 7, 1 << 40], [Vector3.ZERO, Vector3(3, 4, 0), Vector3(-1, 0.5, 9)])
	sample.add_point(2, Vector3.ONE)
	sample.set_point_disabled(2)
	sample.connect_points(0, 7)
	sample.connect_points(7, 1 << 40, false, 0.5)
	return sample


static func options() -> PathOptions:
	var sample := PathOptions.new()
	sample.max_items = 5000
	sample.max_cost = 12.5
	sample.allow_partial = true
	sample.shape = PathOptions.SHAPE_FEWEST_TURNS
	sample.agent_size = 2
	sample.terrain_costs = {1: 0.0, 255: 2.5}
	sample.solid_cost = 8.0
	sample.blocked_cells = [Vector2i(1, -2)]
	sample.ignore_blocked_start = true
	sample.ignore_blocked_goal = true
	return sample


## All that can be asked of a resource, without a look at its stored form.
static func facts(resource: Resource) -> Array:
	var found := [resource.get_class()]
	for property in ClassDB.class_get_property_list(resource.get_class(), true):
		if property.name != "stored_data":
			found.append(resource.get(property.name))
	if resource is PathGrid:
		found.append(_cell_facts(resource))
	elif resource is PathWaypoints:
		found.append(_point_facts(resource))
	return found


static func _cell_facts(map: PathGrid) -> Array:
	var found := []
	for node in map.region.get_area():
		var cell := map.node_to_cell(node)
		found.append([map.get_cost(cell), map.get_terrain(cell), map.get_sight(cell)])
		for index in map.get_neighbor_count(node):
			var neighbor := map.get_neighbor(node, index)
			found.append([neighbor, map.get_step_cost(node, neighbor)])
	return found


static func _point_facts(graph: PathWaypoints) -> Array:
	var found := []
	for id in graph.get_point_ids():
		found.append([id, graph.get_point_position(id), graph.is_point_disabled(id)])
		for neighbor in graph.get_point_connections(id):
			found.append([neighbor, graph.find_route(id, neighbor).cost])
	return found
