//! The `.map` grids of the Moving AI benchmarks: eight moves, and no diagonal past a blocked corner.

use std::f64::consts::SQRT_2;

use petgraph::graph::NodeIndex;

use crate::error::{counted, quoted};
use crate::input::Input;
use crate::map::Ids;
use crate::{Edge, Error, Loaded, Map, Options, Point, Surface, limits};

const HEADER: &str = "a grid starts with four lines: type octile, height ROWS, width COLUMNS, map";

/// A move stays on one kind of terrain.
#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    Land,
    Water,
}

/// `None` if blocked.
type Cell = Option<(Terrain, NodeIndex)>;

pub(super) fn read(mut input: Input<'_>, _: &Options) -> Result<Loaded, Error> {
    let (width, height) = read_header(&mut input)?;
    let mut map = Map { ids: Ids::Cells, surface: Some(Surface::Grid), ..Map::default() };
    let (mut above, mut row, mut y) = (Vec::new(), Vec::new(), 0);
    input.for_each_line(|line| {
        if y == height {
            return Err(
                Error::invalid(format!("there are more rows than the height of {height}")).mend("correct the height")
            );
        }
        std::mem::swap(&mut above, &mut row);
        add_cells(&mut map, line, y, &mut row)?;
        if row.len() != width {
            return Err(Error::invalid(format!("this row has {} cells, but the width is {width}", row.len()))
                .mend("give every row the same number of cells"));
        }
        y += 1;
        add_moves(&mut map, &above, &row)
    })?;
    if y < height {
        return Err(Error::invalid(format!("the height is {height}, but the file ends after {}", counted(y, "row")))
            .mend("if the file is not cut short, correct the height"));
    }
    if map.positions.is_empty() {
        return Err(Error::invalid("the grid has no open cell").mend("an open cell is a full stop"));
    }
    Ok(Loaded { map: map.finished()?, notes: Vec::new() })
}

fn read_header(input: &mut Input<'_>) -> Result<(usize, usize), Error> {
    let (mut width, mut height) = (None, None);
    while input.advance()? {
        let line = input.line().to_ascii_lowercase();
        let size = |word| limits::count(word, limits::NODES, "cells").map_err(|error| input.blame(error));
        match (&line.split_ascii_whitespace().take(3).collect::<Vec<_>>()[..], width.zip(height)) {
            ([] | ["type", "octile"], _) => {}
            (["width", word], _) => width = Some(size(word)?),
            (["height", word], _) => height = Some(size(word)?),
            (["map"], Some((width, height))) => {
                limits::at_most(width as u64 * height as u64, limits::NODES, "cells")
                    .map_err(|error| input.blame(error))?;
                return Ok((width, height));
            }
            _ => return Err(input.blame(Error::invalid("this line does not belong in a grid's header").mend(HEADER))),
        }
    }
    Err(Error::invalid("the file ends before the grid starts").mend(HEADER))
}

fn add_cells(map: &mut Map, line: &str, y: usize, row: &mut Vec<Cell>) -> Result<(), Error> {
    row.clear();
    for (x, symbol) in line.chars().enumerate() {
        let terrain = match symbol {
            '.' | 'G' | 'S' => Some(Terrain::Land),
            'W' => Some(Terrain::Water),
            '@' | 'O' | 'T' => None,
            _ => {
                return Err(Error::invalid(format!("{} at x = {x} is no kind of cell", quoted(&symbol.to_string())))
                    .mend("open cells are . G S, blocked cells are @ O T, and water is W"));
            }
        };
        limits::push(row, terrain.map(|terrain| (terrain, NodeIndex::new(map.positions.len()))))?;
        if terrain.is_some() {
            limits::push(&mut map.positions, Point { x: x as f64, y: y as f64 })?;
        }
    }
    Ok(())
}

/// Joins each cell of `row` to its neighbours on the left and above.
fn add_moves(map: &mut Map, above: &[Cell], row: &[Cell]) -> Result<(), Error> {
    for (x, &cell) in row.iter().enumerate() {
        let Some((terrain, to)) = cell else { continue };
        let open = |cells: &[Cell], x: usize| (*cells.get(x)?).filter(|cell| cell.0 == terrain).map(|cell| cell.1);
        let (up, left) = (open(above, x), x.wrapping_sub(1));
        let diagonal = |x| up.and(open(row, x)).and(open(above, x));
        for (from, cost) in [(diagonal(left), SQRT_2), (up, 1.0), (diagonal(x + 1), SQRT_2), (open(row, left), 1.0)] {
            if let Some(from) = from {
                map.add_edge(Edge { from, to, cost }, false, "")?;
            }
        }
    }
    Ok(())
}
