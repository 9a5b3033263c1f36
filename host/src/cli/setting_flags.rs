//! Every variable of the Job as a flag too: `INITIAL_WAIT` is `--initial-wait`.

use clap::{Arg, ArgMatches, Command, FromArgMatches};

use crate::config::{SETTINGS, Setting, Variables};

/// The environment, overridden by the flags.
pub struct SettingFlags(pub Variables);

fn flag(setting: &Setting) -> Arg {
    let default = setting.default.map(|default| format!(" [default: {default}]")).unwrap_or_default();
    let flag = Arg::new(setting.name)
        .long(setting.name.to_lowercase().replace('_', "-"))
        .value_name(setting.name)
        .help(format!("{}{default}", setting.help))
        .help_heading("Settings of the Job (each is also the variable shown)")
        .hide_short_help(true);
    match setting.name {
        "NAMESPACE" => flag.short('n'),
        "PLUGINS_DIR" => flag.visible_alias("plugins"),
        "REPORT_JUNIT" => flag.visible_alias("junit"),
        _ if matches!(setting.default, Some("true" | "false")) => {
            flag.num_args(0..=1).default_missing_value("true")
        }
        _ => flag,
    }
}

impl clap::Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(SETTINGS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(Variables::from_environment());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for Setting { name, .. } in SETTINGS {
            if let Some(value) = matches.get_one::<String>(name) {
                self.0.set(name, value);
            }
        }
        Ok(())
    }
}
