//! A falling-block game for the terminal that plays any rotation system.
//!
//! `cargo run --example game -- srs`, or a file such as `data/systems/pentomino-example.json`.

mod rules;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Instant;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use polyturn::{RotationSystem, Spin};

use rules::Game;
use screen::Screen;

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or("srs".into());
    match run(&name) {
        Ok(lines) => println!("lines cleared: {lines}"),
        Err(error) => {
            eprintln!("error: {name:?}: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn run(name: &str) -> Result<usize, Box<dyn std::error::Error>> {
    let system = match std::fs::File::open(name) {
        Ok(file) => RotationSystem::read(file)?,
        Err(_) => RotationSystem::builtin(name)?,
    };
    if !io::stdout().is_terminal() {
        return Err("the game needs a terminal".into());
    }
    Ok(play(&system)?)
}

fn play(system: &RotationSystem) -> io::Result<usize> {
    let new_game = || Game::new(system, RandomState::new().hash_one(0));
    let (mut screen, mut game, mut last_fall) = (Screen::open()?, new_game(), Instant::now());
    loop {
        screen.draw(&game, system.name())?;
        if !event::poll(game.pace().saturating_sub(last_fall.elapsed()))? {
            game.fall();
            last_fall = Instant::now();
            continue;
        }
        let Event::Key(key) = event::read()? else { continue };
        match key.code {
            _ if key.is_release() => {}
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(game.lines),
            KeyCode::Char('q') | KeyCode::Esc => return Ok(game.lines),
            KeyCode::Char('r') => game = new_game(),
            _ if game.is_over => {}
            KeyCode::Left => game.slide(-1),
            KeyCode::Right => game.slide(1),
            KeyCode::Up | KeyCode::Char('x') => game.turn(Spin::Cw),
            KeyCode::Char('z') => game.turn(Spin::Ccw),
            KeyCode::Char('a') => game.turn(Spin::Half),
            KeyCode::Down => game.fall(),
            KeyCode::Char(' ') => game.drop(),
            _ => {}
        }
    }
}
