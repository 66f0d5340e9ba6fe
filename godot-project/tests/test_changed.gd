extends TestCase

var _frames: Array[int] = []


func test_each_kind_of_edit_emits_once() -> void:
	var grid := PathGrid.from_text("...")
	var points := PathWaypoints.new()
	var options := PathOptions.new()
	for resource: Resource in [grid, points, options]:
		resource.changed.connect(_record)
	var edits: Array[Callable] = [
		grid.set_solid.bind(Vector2i.ZERO),
		grid.set_terrain.bind(Vector2i.ZERO, 3),
		grid.set_sight.bind(Vector2i.ZERO, PathGrid.SIGHT_CLEAR),
		grid.fill_sight.bind(grid.region, PathGrid.SIGHT_OPAQUE),
		grid.add_link.bind(Vector2i.ZERO, Vector2i(2, 0), 1.0),
		grid.set_cell_size.bind(Vector2(2, 2)),
		grid.set_stored_data.bind(PathGrid.new().stored_data),
		points.add_point.bind(1, Vector3.ONE),
		options.set_agent_size.bind(2),
		options.set_blocked_cells.bind([Vector2i.ONE]),
	]
	for edit in edits:
		_frames.clear()
		edit.call()
		check_equal(_frames.size(), 0, "it never comes inside the edit")
		await frames(3)
		check_equal(_frames.size(), 1, edit.get_method())


func test_many_edits_emit_once_by_the_next_frame() -> void:
	await frames()
	var grid := _watched_grid()
	for cost in 100:
		grid.set_cost(Vector2i.ZERO, cost)
	await frames()
	check_equal(_frames.size(), 1)


func test_what_changes_nothing_does_not_emit() -> void:
	var grid := _watched_grid()
	var options := PathOptions.new()
	options.changed.connect(_record)
	grid.set_cost(Vector2i.ZERO, 1.0)
	grid.origin = Vector2.ZERO
	options.agent_size = 1
	expect_error(["set_cost"], grid.set_cost.bind(Vector2i.ZERO, -1.0))
	await frames(2)
	check_equal(_frames.size(), 0)


func test_a_handler_that_edits_is_called_once_a_frame() -> void:
	var grid := _watched_grid()
	var edit := func() -> void: grid.set_cost(Vector2i.ZERO, 2 + _frames.size())
	grid.changed.connect(edit)
	edit.call()
	await frames(5)
	grid.changed.disconnect(edit)
	check(_frames.size() >= 4)
	check_equal(_frames, range(_frames[0], _frames[0] + _frames.size()))


func test_a_handler_may_drop_the_last_reference() -> void:
	var held: Array[PathGrid] = [_watched_grid()]
	var watcher: WeakRef = weakref(held[0])
	held[0].changed.connect(func() -> void: held.clear())
	held[0].set_solid(Vector2i.ZERO)
	await frames(2)
	check_equal(watcher.get_ref(), null)


func test_an_edit_does_not_keep_a_grid_alive() -> void:
	var grid := _watched_grid()
	var watcher: WeakRef = weakref(grid)
	grid.set_solid(Vector2i.ZERO)
	grid = null
	check_equal(watcher.get_ref(), null)
	await frames(2)
	check_equal(_frames.size(), 0)


func test_threads_may_edit_and_drop_resources_while_frames_run() -> void:
	var grid := _watched_grid()
	var churn := func(_task: int) -> void:
		for index in 20_000:
			PathOptions.new().agent_size = 2
			grid.set_solid(Vector2i.ZERO, index % 2 == 0)
	var tasks := WorkerThreadPool.add_group_task(churn, 2)
	while not WorkerThreadPool.is_group_task_completed(tasks):
		await frames()
	WorkerThreadPool.wait_for_group_task_completion(tasks)
	await frames(2)
	check(not _frames.is_empty())


func _watched_grid() -> PathGrid:
	var grid := PathGrid.from_text("...")
	grid.changed.connect(_record)
	return grid


func _record() -> void:
	check_equal(OS.get_thread_caller_id(), OS.get_main_thread_id())
	_frames.append(Engine.get_process_frames())
