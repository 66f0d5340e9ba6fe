extends SceneTree
## Several threads edit and query two grids, one of them prepared. Their answers must be right, and
## memory must stay flat.
##
## The arguments are the seconds to run, a seed, and the share of one core to use, in percent.

const Memory := preload("../harness/memory.gd")
const Player := preload("player.gd")
const World := preload("world.gd")
const THREADS := 3
const REPORTS := 10
## Pools and caches fill up until this report.
const FIRST_STEADY_REPORT := 3
const MOST_GROWTH_BYTES := 12 << 20
const LONGEST_REST_USEC := 100_000

var _players: Array[Player] = []
var _is_over := false


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var worlds: Array[World] = [World.new(false), World.new(true)]
	var threads: Array[Thread] = []
	var share := float(arguments[2]) / 100 / THREADS
	for _thread in THREADS:
		threads.append(Thread.new())
		threads[-1].start(_play.bind(_join(worlds, arguments[1]), share))
	var memory := await _watch(_join(worlds, arguments[1]), float(arguments[0]))
	_is_over = true
	for thread in threads:
		thread.wait_to_finish()
	if memory[-1] - memory[FIRST_STEADY_REPORT - 1] > MOST_GROWTH_BYTES:
		push_error("memory went on growing")
	if _total("checked") <= _total("unchecked"):
		push_error("too few answers were checked")
	quit()


## A new player in each world.
func _join(worlds: Array[World], first_seed: String) -> Array[Player]:
	for world in worlds:
		_players.append(Player.new(world, hash([first_seed, _players.size()])))
	return _players.slice(-worlds.size())


func _play(players: Array[Player], share: float) -> void:
	while not _is_over:
		var started := Time.get_ticks_usec()
		for player in players:
			player.act()
		var rest := (Time.get_ticks_usec() - started) * (1 / share - 1)
		OS.delay_usec(clampi(int(rest), 0, LONGEST_REST_USEC))


## Awaits background searches, and returns the memory at each report.
func _watch(players: Array[Player], seconds: float) -> Array[int]:
	var memory: Array[int] = []
	for report in REPORTS:
		var until := Time.get_ticks_msec() + 1000 * seconds / REPORTS
		while Time.get_ticks_msec() < until:
			for player in players:
				await player.await_route()
			await create_timer(0.02).timeout
		memory.append(Memory.now())
		var totals := ["edits", "preparations", "checked", "unchecked"].map(_total)
		totals.append(memory[-1] / 1e6)
		print("%d edits, %d preparations, %d answers checked and %d not, %.1f MB" % totals)
	return memory


func _total(counter: String) -> int:
	return _players.reduce(func(sum: int, player: Player) -> int: return sum + player[counter], 0)
