extends TestCase
## An Array argument may be typed or not, and every returned Array is typed.

const WEST := Vector2i.ZERO
const DOOR := Vector2i(1, 0)
const EAST := Vector2i(2, 0)

var _grid := PathGrid.from_text("...")


func test_cells_may_come_in_a_typed_array_from_map_or_from_keys() -> void:
	var makers: Array[Callable] = [
		func(cell: Vector2i) -> Array[Vector2i]: return [cell],
		func(cell: Vector2i) -> Array: return [Vector2(cell)].map(_grid.world_to_cell),
		func(cell: Vector2i) -> Array: return {cell: true}.keys(),
	]
	for maker in makers:
		var west: Array = maker.call(WEST)
		var east: Array = maker.call(EAST)
		check_equal(_grid.find_routes(west, east)[0].cost, 2.0)
		check_equal(_grid.create_field(east).get_cost(WEST), 2.0)
		check(_grid.would_block(maker.call(DOOR), west, east))
		check_equal(LineTools.get_visibility_mask(_grid, west, 1), PackedByteArray([255, 255, 0]))


func test_an_array_of_another_type_is_refused_in_every_place() -> void:
	var wrong: Array[Vector2] = [Vector2.ZERO]
	expect_error(["find_routes", "starts[0]"], _grid.find_routes.bind(wrong, [EAST]))
	expect_error(["find_routes", "goals[0]"], _grid.find_routes.bind([WEST], wrong))
	expect_error(["create_field", "goals[0]"], _grid.create_field.bind(wrong))
	expect_error(["would_block", "cells[0]"], _grid.would_block.bind(wrong, [WEST], [EAST]))
	expect_error(["would_block", "starts[0]"], _grid.would_block.bind([DOOR], wrong, [EAST]))
	expect_error(["would_block", "goals[0]"], _grid.would_block.bind([DOOR], [WEST], wrong))


func test_returned_cells_are_typed_even_when_there_are_none() -> void:
	for grid: PathGrid in [_grid, PathGrid.new()]:
		var results := [
			grid.find_route(WEST, EAST).get_cells(),
			grid.begin_search(WEST, EAST).get_visited_cells(),
			grid.create_field([WEST]).get_cells(),
			LineTools.get_ring_cells(WEST, 1),
			LineTools.get_disc_cells(WEST, 1),
			LineTools.cast_ray(grid, WEST, EAST),
			LineTools.cast_ray_fan(grid, WEST),
			LineTools.get_visible_cells(grid, WEST),
			LineTools.get_visible_cone(grid, WEST, 2, Vector2.RIGHT, 1.0),
		]
		for cells: Array in results:
			check_equal(cells.get_typed_builtin(), TYPE_VECTOR2I)
