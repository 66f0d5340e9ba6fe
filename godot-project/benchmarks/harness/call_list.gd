extends RefCounted
## A line of GDScript for every public call, each with its baseline. See [Snippet] and [CallScene].

## The baseline where the engine has no equivalent: its cheapest call.
const FLOOR := "astar.is_dirty()"
const ROUTE := "astar.get_point_path(cell, goal)"
const LINE := "Geometry2D.bresenham_line(cell, goal)"
## A line with about as many cells as a disc.
const DISC := "Geometry2D.bresenham_line(cell, cell + Vector2i(3 * reach * reach, 0))"
const READ := "astar.is_point_solid(cell)"
const WRITE := "astar.set_point_solid(cell, flip)"
const FILL := "spare_astar.fill_solid_region(patch, flip)"
const LINK := "astar_3d.connect_points(id, lone_id); astar_3d.disconnect_points(id, lone_id)"
const ADD_AND_REMOVE := "astar_3d.add_point(1 << 30, place); astar_3d.remove_point(1 << 30)"

const TABLES := {
	"Making and storing a grid":
	{
		"PathGrid.create(region)": "BenchMap.new_astar(region)",
		"PathGrid.from_text(text)": "map.to_astar(false)",
		"PathGrid.from_astar_grid(astar)": "map.to_astar(true)",
		"PathGrid.from_tile_map_layers([layer])": "layer.get_used_cells(); map.to_astar(false)",
		"grid.duplicate()": "map.to_astar(true)",
		"var fresh := map.to_grid(true); fresh.prepare()": "map.to_astar(true)",
		"grid.stored_data": "costs.to_byte_array().compress()",
		"var fresh := PathGrid.new(); fresh.stored_data = data": "map.to_astar(true)",
		"spare.region = region.grow(int(flip))":
		"spare_astar.region = region.grow(int(flip)); spare_astar.update()",
	},
	"A grid's settings":
	{
		"grid.region": "astar.region",
		"grid.diagonal_mode": "astar.diagonal_mode",
		"spare.diagonal_mode = int(flip) as PathGrid.DiagonalMode":
		"spare_astar.diagonal_mode = int(flip) as AStarGrid2D.DiagonalMode",
		"spare.diagonal_cost": FLOOR,
		"spare.diagonal_cost = 1.0 if flip else 1.5": FLOOR,
		"spare.cell_size": "astar.cell_size",
		"spare.cell_size = Vector2(1, 1 + int(flip))":
		"spare_astar.cell_size = Vector2(1, 1 + int(flip)); spare_astar.update()",
		"spare.cell_shape": "astar.cell_shape",
		"spare.cell_shape = int(flip) as PathGrid.CellShape":
		"spare_astar.cell_shape = int(flip) as AStarGrid2D.CellShape; spare_astar.update()",
		"spare.origin": "astar.offset",
		"spare.origin = Vector2(0, int(flip))":
		"spare_astar.offset = Vector2(0, int(flip)); spare_astar.update()",
		"grid.get_revision()": FLOOR,
		"grid.cell_to_world(cell)": "astar.get_point_position(cell)",
		"grid.world_to_cell(position)": "layer.local_to_map(position)",
	},
	"Cells and edges":
	{
		"grid.is_solid(cell)": READ,
		"spare.set_solid(cell, flip)": WRITE,
		"prepared.set_solid(cell, flip)": WRITE,
		"grid.get_cost(cell)": "astar.get_point_weight_scale(cell)",
		"spare.set_cost(cell, 1 + int(flip))": "astar.set_point_weight_scale(cell, 1 + int(flip))",
		"grid.get_terrain(cell)": READ,
		"spare.set_terrain(cell, int(flip))": WRITE,
		"grid.get_sight(cell)": READ,
		"grid.is_opaque(cell)": READ,
		"spare.set_sight(cell, 2 * int(flip))": WRITE,
		"grid.is_step_blocked(cell, beside)": READ,
		"spare.set_step_blocked(cell, beside, flip)": WRITE,
		"spare.add_link(cell, goal, 2); spare.remove_link(cell, goal)": LINK,
		"spare.fill_solid(patch, flip)": FILL,
		"spare.fill_cost(patch, 1 + int(flip))":
		"spare_astar.fill_weight_scale_region(patch, 1 + int(flip))",
		"spare.fill_terrain(patch, int(flip))": FILL,
		"spare.fill_sight(patch, 2 * int(flip))": FILL,
		"grid.get_costs(patch)": "astar.get_point_data_in_region(patch)",
		"var fresh := PathGrid.create(region); fresh.set_costs(region, costs)":
		"map.to_astar(false)",
	},
	"Routes on a grid":
	{
		"grid.find_route(cell, goal).get_points()": ROUTE,
		"prepared.find_route(cell, goal).get_points()": ROUTE,
		"grid.find_line_route(cell, goal)": LINE,
		"grid.find_routes(starts, goals)":
		"for at in starts.size(): astar.get_point_path(starts[at], goals[at])",
		"grid.find_route_async(cell, goal).finish()": ROUTE,
		"grid.begin_search(cell, goal)": FLOOR,
		"var fresh := grid.begin_search(cell, goal); fresh.finish()": ROUTE,
		"var fresh := grid.begin_search(cell, goal); fresh.step(256)": FLOOR,
		"var fresh := grid.begin_search(cell, goal); fresh.step_for(20)": FLOOR,
		"var fresh := grid.begin_search(cell, goal); fresh.cancel()": FLOOR,
		"search.is_pending()": FLOOR,
		"search.status": FLOOR,
		"search.work_done": FLOOR,
		"search.edges_examined": FLOOR,
		"search.nodes_expanded": FLOOR,
		"search.peak_items": FLOOR,
		"search.get_route()": FLOOR,
		"search.get_visited_cells()": FLOOR,
		"grid.is_route_clear(route)": "for point in points: astar.is_point_solid(point)",
		"grid.smooth_route(route)": "astar.get_point_path(home, away)",
	},
	"A route":
	{
		"route.status": FLOOR,
		"route.reason": FLOOR,
		"route.cost": FLOOR,
		"route.revision": FLOOR,
		"route.is_found()": FLOOR,
		"route.size()": FLOOR,
		"route.get_cell(0)": FLOOR,
		"route.get_cells()": "Array(points)",
		"route.get_points()": "points.to_byte_array()",
		"route.get_points_3d()": "points.to_byte_array()",
		"route.get_nodes()": "points.to_byte_array()",
		"route.get_costs()": "points.to_byte_array()",
	},
	"Options":
	{
		"options.max_items": FLOOR,
		"options.max_items = 9 if flip else 99": FLOOR,
		"options.max_cost": FLOOR,
		"options.max_cost = 9.0 if flip else INF": FLOOR,
		"options.allow_partial": FLOOR,
		"options.allow_partial = flip": FLOOR,
		"options.shape": FLOOR,
		"options.shape = int(flip) as PathOptions.Shape": FLOOR,
		"options.agent_size": FLOOR,
		"options.agent_size = 2 if flip else 1": FLOOR,
		"options.terrain_costs": FLOOR,
		"options.terrain_costs = {1: 2.0} if flip else {}": FLOOR,
		"options.solid_cost": FLOOR,
		"options.solid_cost = 5.0 if flip else 0.0": FLOOR,
		"options.blocked_cells": FLOOR,
		"options.blocked_cells = starts if flip else goals": FLOOR,
		"options.ignore_blocked_start": FLOOR,
		"options.ignore_blocked_start = flip": FLOOR,
		"options.ignore_blocked_goal": FLOOR,
		"options.ignore_blocked_goal = flip": FLOOR,
	},
	"Fields and reach":
	{
		"grid.create_field([away])": "scene.flood()",
		"grid.find_range(cell, reach)":
		"astar.get_point_data_in_region(Rect2i(0, 0, 2 * reach, 2 * reach))",
		"grid.is_reachable(cell, goal)": ROUTE,
		"grid.would_block([beside], [cell], [goal])": ROUTE,
		"grid.find_nearest_open(wall)": FLOOR,
		"field.status": FLOOR,
		"field.get_cost(cell)": READ,
		"field.get_next_cell(cell)": READ,
		"field.get_direction(position)": READ,
		"field.get_directions(positions)":
		"for at in positions.size(): positions[at] += Vector2.ZERO",
		"field.get_route(cell)": "astar.get_point_path(cell, away)",
		"field.get_cells()": "layer.get_used_cells()",
	},
	"Lines and sight":
	{
		"LineTools.get_line_cells(cell, goal)": LINE,
		"LineTools.get_line_cells_packed(cell, goal)": LINE,
		"LineTools.get_ring_cells(cell, reach)":
		"Geometry2D.bresenham_line(cell, cell + Vector2i(6 * reach, 0))",
		"LineTools.get_disc_cells(cell, reach)": DISC,
		"LineTools.cast_ray(grid, cell, goal)": LINE,
		"LineTools.is_line_clear(grid, cell, goal)": LINE,
		"LineTools.can_see(grid, cell, goal)": LINE,
		"LineTools.cast_ray_fan(grid, cell, reach)": DISC,
		"LineTools.get_visible_cells(grid, cell, reach)": DISC,
		"LineTools.get_visible_cone(grid, cell, reach, Vector2.ONE, PI / 2)": DISC,
		"LineTools.get_visibility_mask(grid, [cell], reach)": DISC,
	},
	"A grid as a graph, and a graph in GDScript":
	{
		"grid.cell_to_node(cell)": READ,
		"grid.node_to_cell(node)": READ,
		"grid.is_valid_node(node)": READ,
		"grid.get_neighbor_count(node)": "astar_3d.get_point_connections(id)",
		"grid.get_neighbor(node, 0)": "astar_3d.get_point_connections(id)",
		"grid.get_step_cost(node, next_node)": READ,
		"grid.estimate(node, next_node)": READ,
		"graph.find_route(id, goal_id)": "script_a_star.new().find_nodes(graph, id, goal_id)",
		"graph.begin_search(id, goal_id)": FLOOR,
	},
	"Waypoints":
	{
		"var fresh := PathWaypoints.new(); fresh.add_points(ids, places)":
		"scene.new_astar_3d(false)",
		"var fresh := scene.new_points(); fresh.connect_pairs(pairs)": "scene.new_astar_3d(true)",
		"waypoints.add_point(1 << 30, place); waypoints.remove_point(1 << 30)": ADD_AND_REMOVE,
		"waypoints.add_point_2d(1 << 30, position); waypoints.remove_point(1 << 30)":
		ADD_AND_REMOVE,
		"waypoints.connect_points(id, lone_id); waypoints.disconnect_points(id, lone_id)": LINK,
		"waypoints.set_point_disabled(id, flip)": "astar_3d.set_point_disabled(id, flip)",
		"waypoints.is_point_disabled(id)": "astar_3d.is_point_disabled(id)",
		"waypoints.has_point(id)": "astar_3d.has_point(id)",
		"waypoints.get_point_position(id)": "astar_3d.get_point_position(id)",
		"waypoints.get_point_connections(id)": "astar_3d.get_point_connections(id)",
		"waypoints.get_point_count()": "astar_3d.get_point_count()",
		"waypoints.get_point_ids()": "astar_3d.get_point_ids()",
		"waypoints.get_closest_point(place)": "astar_3d.get_closest_point(place)",
		"waypoints.get_revision()": FLOOR,
		"waypoints.find_route(id, goal_id).get_points_3d()": "astar_3d.get_point_path(id, goal_id)",
		"waypoints.find_route_async(id, goal_id).finish()": "astar_3d.get_point_path(id, goal_id)",
		"waypoints.begin_search(id, goal_id)": FLOOR,
		"waypoints.stored_data": "(places.to_byte_array() + pairs.to_byte_array()).compress()",
		"var fresh := PathWaypoints.new(); fresh.stored_data = waypoint_data":
		"scene.new_astar_3d(true)",
	},
	"The debug view":
	{
		"view.grid": FLOOR,
		"view.grid = grid if flip else null": FLOOR,
		"view.route": FLOOR,
		"view.route = route if flip else null": FLOOR,
		"view.field": FLOOR,
		"view.field = field if flip else null": FLOOR,
		"view.search": FLOOR,
		"view.search = search if flip else null": FLOOR,
		"view.show_cell_lines": FLOOR,
		"view.show_cell_lines = flip": FLOOR,
	},
}
