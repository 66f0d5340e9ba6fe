extends TestCase
## Calls that the script's compiler cannot check, and calls at the edges of an object's life.

const LOADED := "user://test_calls.tres"


class Farewell:
	extends RefCounted

	var action: Callable

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			action.call()


class DyingSearch:
	extends PathSearch

	var last_call := step
	var results: Array

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			results.append(last_call.call())


class Listener:
	extends ErrorLog

	var action: Callable

	func _on_error() -> void:
		action.call()


class Talkative:
	extends RefCounted

	var was_asked := false

	func _to_string() -> String:
		was_asked = true
		return "#"


func test_an_argument_of_the_wrong_type_is_one_error() -> void:
	var grid: Variant = PathGrid.from_text("..")
	expect_error(
		['PathGrid.set_cost: cost is "2" (String), but must be of type float'],
		func() -> void: grid.set_cost(Vector2i.ZERO, "2")
	)
	expect_error(
		["PathGrid.set_region:", "7 (int)", "Rect2i"], func() -> void: grid.set("region", 7)
	)
	var route: PathRoute = expect_error(
		["options is an object of class PathGrid, but must be of type PathOptions"],
		func() -> Variant: return grid.find_route(Vector2i.ZERO, Vector2i.ZERO, grid)
	)
	check_equal(route.status, PathRoute.STATUS_FAILED)
	check_equal(grid.get_revision(), 0)


func test_a_wrong_number_of_arguments_is_one_error() -> void:
	var grid: Variant = PathGrid.from_text("..")
	expect_error(
		["PathGrid.set_solid: the number of arguments is 0, but must be from 1 to 2"],
		func() -> void: grid.set_solid()
	)
	expect_error(["is 1, but must be 0"], func() -> void: grid.get_revision(1))


func test_a_search_with_an_argument_of_the_wrong_type_still_finishes() -> void:
	var grid: Variant = PathGrid.from_text("..")
	var search: PathSearch = expect_error(
		["to is <null>"], func() -> Variant: return grid.find_route_async(Vector2i.ZERO, null)
	)
	check_equal((await search.finished).status, PathRoute.STATUS_FAILED)


func test_a_logger_may_drop_the_object_whose_setter_failed() -> void:
	var held: Array[PathGrid] = [PathGrid.from_text("..")]
	var id := held[0].get_instance_id()
	var setter := held[0].set_diagonal_cost
	var listener := Listener.new()
	listener.action = func() -> void: held.clear()
	OS.add_logger(listener)
	expect_error(["diagonal_cost is 9"], setter.bind(9.0))
	OS.remove_logger(listener)
	check(not is_instance_id_valid(id))


func test_what_a_replaced_container_held_may_use_the_options_as_it_dies() -> void:
	var options := PathOptions.new()
	var sizes: Array[int] = []
	options.blocked_cells.append(Farewell.new())
	options.terrain_costs[0] = Farewell.new()
	options.blocked_cells[0].action = func() -> void: sizes.append(options.agent_size)
	options.terrain_costs[0].action = options.blocked_cells[0].action
	_empty_the_containers(options)
	await frames()
	check_equal(sizes, [1, 1])


func test_what_a_view_lets_go_of_may_use_the_view_and_free_it() -> void:
	var view := PathGridView.new()
	var seen := []
	_give_a_grid(view, func() -> void: seen.append(view.grid))
	view.grid = null
	check_equal(seen, [null])
	_give_a_grid(view, func() -> void: view.free())
	view.set_grid(null)
	check(not is_instance_valid(view))


func test_what_a_dying_view_lets_go_of_finds_it_blank() -> void:
	# The engine refuses a lambda that has captured a dying object.
	var views: Array[PathGridView] = [PathGridView.new()]
	var seen := []
	_give_a_grid(views[0], func() -> void: seen.append(views[0].get_grid() == null))
	await frames()
	views[0].free()
	check_equal(seen, [true])


func test_a_search_may_be_called_as_it_dies() -> void:
	var results := []
	var search := DyingSearch.new()
	search.results = results
	search = null
	check_equal(results, [PathRoute.STATUS_FAILED])


func test_a_null_object_is_as_good_as_null() -> void:
	var grid: Variant = PathGrid.from_text("..")
	check(grid.find_route(Vector2i.ZERO, Vector2i.RIGHT, instance_from_id(0)).is_found())


func test_an_argument_of_the_wrong_type_is_never_turned_into_text() -> void:
	var grid: Variant = PathGrid.from_text("..")
	var talkative := Talkative.new()
	var cycle: Array = [talkative]
	cycle.append(cycle)
	expect_error(["cell is a container (Array)"], func() -> void: grid.set_solid(cycle))
	check(not talkative.was_asked)
	cycle.clear()


func test_a_key_of_a_legend_is_never_turned_into_text() -> void:
	var key := Talkative.new()
	expect_error(["a key of legend"], func() -> void: PathGrid.from_text(".", 0, {key: 1}))
	check(not key.was_asked)


func test_an_edit_of_sight_that_changes_nothing_is_silent() -> void:
	var grid := PathGrid.from_text("..")
	var signals: Array[bool] = []
	grid.changed.connect(signals.append.bind(true))
	grid.set_sight(Vector2i.ZERO, PathGrid.SIGHT_OPAQUE)
	await frames(2)
	grid.set_sight(Vector2i.ZERO, PathGrid.SIGHT_OPAQUE)
	grid.fill_sight(Rect2i(1, 0, 5, 5), PathGrid.SIGHT_AUTO)
	await frames(2)
	check_equal(signals.size(), 1)


func test_a_search_that_ends_on_a_loaders_thread_emits_on_the_main_thread() -> void:
	var file := FileAccess.open(LOADED, FileAccess.WRITE)
	file.store_string('[gd_resource type="Resource" format=3]\n')
	file.store_string('[ext_resource type="Script" path="res://tests/graphs/eager.gd" id="1"]\n')
	file.store_string('[resource]\nscript = ExtResource("1")\n')
	file.close()
	ResourceLoader.load_threaded_request(LOADED)
	while ResourceLoader.load_threaded_get_status(LOADED) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await frames()
	var loaded: Variant = ResourceLoader.load_threaded_get(LOADED)
	await frames(2)
	DirAccess.remove_absolute(LOADED)
	check(loaded.searched_on != OS.get_main_thread_id())
	check_equal(loaded.told_on, OS.get_main_thread_id())


func _give_a_grid(view: PathGridView, on_death: Callable) -> void:
	var farewell := Farewell.new()
	farewell.action = on_death
	view.grid = PathGrid.new()
	view.grid.set_meta(&"farewell", farewell)


func _empty_the_containers(options: PathOptions) -> void:
	options.blocked_cells = []
	options.terrain_costs = {}
