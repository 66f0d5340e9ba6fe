class_name Main
extends Node
## The demo's frame: the top bar, and the one screen that is open under it.

const COMPARISON := "res://demo/comparison/comparison.tscn"
const STRESS := "res://demo/stress/stress.tscn"
const GALLERY := "res://demo/gallery.tscn"

## The game is kept while other screens are open, and waits.
@onready var game: Game = $Game
@onready var screen: Node = game


func _ready() -> void:
	get_tree().auto_accept_quit = false
	get_window().close_requested.connect(_quit)
	%ShowGame.pressed.connect(show_game)
	%ShowComparison.pressed.connect(open.bind(COMPARISON))
	%ShowStress.pressed.connect(open.bind(STRESS))
	%ShowExamples.pressed.connect(open.bind(GALLERY))
	%Mute.toggled.connect(func(is_muted: bool) -> void: AudioServer.set_bus_mute(0, is_muted))
	var arguments := OS.get_cmdline_user_args()
	if "--autoplay" in arguments:
		Autoplay.run()
		get_tree().quit()
	elif "--verify" in arguments:
		add_child(Verification.new(self))


func show_game() -> void:
	_switch_to(game)


func open(scene_path: String) -> void:
	var opened: Node = load(scene_path).instantiate()
	if opened is Gallery:
		opened.chosen.connect(open)
	_switch_to(opened)
	add_child(opened)


## The engine reports a sound that is still playing as a leak, so the game is silenced first.
func _quit() -> void:
	game.process_mode = PROCESS_MODE_DISABLED
	get_tree().create_timer(0.1).timeout.connect(get_tree().quit)


func _switch_to(next: Node) -> void:
	if screen != game:
		screen.queue_free()
	screen = next
	game.visible = screen == game
	game.process_mode = PROCESS_MODE_INHERIT if screen == game else PROCESS_MODE_DISABLED
