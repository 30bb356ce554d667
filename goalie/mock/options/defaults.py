"""rcssserver 19's options, beyond those in `physics.params`, sorted by what the mock makes of them."""

Value = bool | int | float | str

# fmt: off
HONOURED: dict[str, Value] = {
    "port": 6000, "coach_port": 6001, "olcoach_port": 6002, "coach": False, "coach_w_referee": False,
    "synch_mode": False, "simulator_step": 100, "slow_down_factor": 1,
    "half_time": 300, "extra_half_time": 100, "nr_normal_halfs": 2, "nr_extra_halfs": 2,
    "start_goal_l": 0, "start_goal_r": 0, "golden_goal": False,
    "auto_mode": False, "connect_wait": 300, "kick_off_wait": 100, "game_over_wait": 100,
    "penalty_shoot_outs": True, "pen_before_setup_wait": 10, "pen_setup_wait": 70, "pen_ready_wait": 10,
    "pen_taken_wait": 150, "pen_nr_kicks": 5, "pen_max_extra_kicks": 5, "pen_dist_x": 42.5,
    "pen_max_goalie_dist_x": 14.0,
    "say_msg_size": 10, "audio_cut_dist": 50.0, "point_to_ban": 5, "point_to_duration": 20,
    "say_coach_msg_size": 128, "player_speed_max_min": 0.75,
    "game_logging": True, "game_log_dir": "./", "game_log_fixed": False, "game_log_fixed_name": "rcssserver",
    "game_log_compression": 0, "log_date_format": "%Y%m%d%H%M%S-", "game_log_dated": True,
}

# These change nothing that a client can notice, or matter only to something that is not modelled.
IGNORED: dict[str, Value] = {
    "version": "19.0.0", "verbose": False, "profile": False, "log_times": False, "record_messages": False,
    "send_comms": False, "max_monitors": -1, "synch_micro_sleep": 1, "recv_step": 10,
    "text_logging": True, "text_log_dir": "./", "text_log_fixed": False, "text_log_fixed_name": "rcssserver",
    "text_log_dated": True, "text_log_compression": 0,
    "keepaway_start": -1, "keepaway_length": 20.0, "keepaway_width": 20.0, "keepaway_logging": True,
    "keepaway_log_dir": "./", "keepaway_log_fixed": False, "keepaway_log_fixed_name": "rcssserver",
    "keepaway_log_dated": True,
    "clang_advice_win": 1, "clang_define_win": 1, "clang_del_win": 1, "clang_info_win": 1, "clang_meta_win": 1,
    "clang_rule_win": 1, "clang_win_size": 300, "clang_mess_delay": 50, "clang_mess_per_cycle": 1,
    "freeform_send_period": 20, "freeform_wait_period": 600, "say_coach_cnt_max": 128,
    "illegal_defense_duration": 20, "illegal_defense_dist_x": 16.5, "illegal_defense_width": 40.32,
    "max_goal_kicks": 3, "stopped_ball_vel": 0.01, "control_radius": 2.0, "recover_init": 1.0,
    "ball_weight": 0.2, "player_weight": 60.0, "wind_none": False, "wind_ang": 0.0, "wind_dir": 0.0,
    "kick_rand_factor_l": 1.0, "kick_rand_factor_r": 1.0, "prand_factor_l": 1.0, "prand_factor_r": 1.0,
}

# Any other value asks for something that the mock does not do.
NOT_MODELLED: dict[str, Value] = {
    "fullstate_l": False, "fullstate_r": False, "keepaway": False, "old_coach_hear": False,
    "wind_force": 0.0, "wind_rand": 0.0, "wind_random": False, "team_actuator_noise": False,
    "slowness_on_top_for_left_team": 1.0, "slowness_on_top_for_right_team": 1.0,
    "illegal_defense_number": 0, "proper_goal_kicks": False,
    "offside_kick_margin": 9.15, "foul_cycles": 5, "foul_exponent": 10.0, "red_card_probability": 0.0,
    "pen_allow_mult_kicks": True, "pen_coach_moves_players": True, "pen_random_winner": False,
    "hear_max": 1, "hear_inc": 1, "hear_decay": 1,
    "send_step": 150, "send_vi_step": 100, "sense_body_step": 100, "synch_offset": 60, "synch_see_offset": 0,
    "game_log_version": 6, "fixed_teamname_l": "", "fixed_teamname_r": "", "team_l_start": "",
    "team_r_start": "", "coach_msg_file": "", "landmark_file": "~/.rcssserver-landmark.xml",
}

PLAYER: dict[str, Value] = {
    "version": "19.0.0", "player_types": 18, "random_seed": -1, "pt_max": 1, "subs_max": 3,
    "allow_mult_default_type": False,
    "catchable_area_l_stretch_min": 1.0, "catchable_area_l_stretch_max": 1.3,
    "player_speed_max_delta_min": 0.0, "player_speed_max_delta_max": 0.0, "stamina_inc_max_delta_factor": 0.0,
    "player_decay_delta_min": -0.1, "player_decay_delta_max": 0.1, "inertia_moment_delta_factor": 25.0,
    "dash_power_rate_delta_min": 0.0, "dash_power_rate_delta_max": 0.0, "player_size_delta_factor": -100.0,
    "new_dash_power_rate_delta_min": -0.0012, "new_dash_power_rate_delta_max": 0.0008,
    "new_stamina_inc_max_delta_factor": -6000.0,
    "kickable_margin_delta_min": -0.1, "kickable_margin_delta_max": 0.1, "kick_rand_delta_factor": 1.0,
    "extra_stamina_delta_min": 0.0, "extra_stamina_delta_max": 50.0,
    "effort_max_delta_factor": -0.004, "effort_min_delta_factor": -0.004,
    "kick_power_rate_delta_min": 0.0, "kick_power_rate_delta_max": 0.0,
    "foul_detect_probability_delta_factor": 0.0,
}
# fmt: on
