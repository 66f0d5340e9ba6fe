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


func _switch_to(next: Node) -> void:
	if screen != game:
		screen.queue_free()
	screen = next
	game.visible = screen == game
	game.process_mode = PROCESS_MODE_INHERIT if screen == game else PROCESS_MODE_DISABLED
