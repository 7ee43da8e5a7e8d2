//! `deduce man`: one manual page for every command.

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;

fn describe(command: &Command, page: &mut Vec<u8>) -> Result<()> {
    let mut sections = Vec::new();
    let man = Man::new(command.clone());
    // clap's own usage line, unlike the generated synopsis, has each flag's value.
    let usage = command.clone().render_usage().to_string();
    let lines = usage.trim_start_matches("Usage:").lines().map(|line| line.trim().replace('-', "\\-"));
    sections.extend(format!(".SH SYNOPSIS\n{}\n", deduce_answers::english::join(lines, "\n.br\n")).bytes());
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    let title = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
    page.extend(
        format!(".SH \"{title}\"\n{}", String::from_utf8_lossy(&sections).replace(".SH ", ".SS ")).bytes(),
    );
    command.get_subcommands().try_for_each(|command| describe(command, page))
}

pub fn print(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    let mut page = Vec::new();
    command.build();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    describe(&command, &mut page)?;
    page.extend(format!(".SH \"OUTPUT AND EXIT STATUS\"\n{}\n", super::CONVENTIONS).bytes());
    say!("{}", String::from_utf8_lossy(&page));
    Ok(())
}
