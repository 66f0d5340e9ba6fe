class_name Sounds
extends Node
## Short synthesised sounds, played by name.

const RATE := 22050
## Name -> the pitches that it glides through (Hz), seconds, the share of noise, decibels.
const RECIPES := {
	&"build": [[330.0, 520.0], 0.09, 0.05, -12.0],
	&"sell": [[520.0, 260.0], 0.12, 0.05, -12.0],
	&"refuse": [[150.0, 110.0], 0.16, 0.1, -10.0],
	&"shot": [[1300.0, 420.0], 0.08, 0.05, -26.0],
	&"pulse": [[210.0, 70.0], 0.25, 0.1, -17.0],
	&"bite": [[130.0, 90.0], 0.06, 0.6, -23.0],
	&"burst": [[420.0, 90.0], 0.16, 0.5, -19.0],
	&"alarm": [[190.0, 55.0], 0.45, 0.35, -8.0],
	&"wave": [[196.0, 196.0, 294.0, 294.0], 0.6, 0.0, -12.0],
	&"win": [[392.0, 392.0, 494.0, 494.0, 587.0, 587.0, 784.0, 784.0], 1.3, 0.0, -9.0],
	&"loss": [[294.0, 277.0, 220.0, 208.0, 147.0, 60.0], 1.4, 0.15, -8.0],
}

var _players := {}


func _ready() -> void:
	for sound: StringName in RECIPES:
		var recipe: Array = RECIPES[sound]
		var player := AudioStreamPlayer.new()
		player.stream = _synthesise(recipe[0], recipe[1], recipe[2])
		player.volume_db = recipe[3]
		player.max_polyphony = 3
		add_child(player)
		_players[sound] = player


func _notification(what: int) -> void:
	# Otherwise the ends of sounds would wait, and play when the player came back to the game.
	if what == NOTIFICATION_DISABLED:
		propagate_call("stop")


func play(sound: StringName) -> void:
	_players[sound].play()


func _synthesise(pitches: Array, seconds: float, noise: float) -> AudioStreamWAV:
	var count := int(seconds * RATE)
	var samples := PackedByteArray()
	samples.resize(2 * count)
	var phase := 0.0
	for index in count:
		var progress := float(index) / count
		var note := progress * (pitches.size() - 1)
		phase += lerpf(pitches[int(note)], pitches[int(note) + 1], fmod(note, 1.0)) / RATE
		var triangle := pingpong(4.0 * phase, 2.0) - 1.0
		var envelope := minf(index / 80.0, 1.0) * (1.0 - progress)
		var level := lerpf(triangle, randf_range(-1.0, 1.0), noise) * envelope
		samples.encode_s16(2 * index, int(level * 32767.0))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = samples
	return stream
