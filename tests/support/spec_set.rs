//! A spec set that passes the gate.

use super::Sandbox;

pub const REQUIREMENTS: &str = "SPEC/01-REQUIREMENTS.md";
pub const ARCHITECTURE: &str = "SPEC/02-ARCHITECTURE.md";
pub const DATA: &str = "SPEC/03-DATA-STRUCTURE.md";
pub const API: &str = "SPEC/04-API-DESIGN.md";

const REQUIREMENTS_TEXT: &str = "\
# Requirements

### REQ-BERTH-001: Book a berth
**Status**: Agreed
**Related**: ARCH-PORT-001, DATA-BERTH-001, API-BERTH-001

**Acceptance Criteria**:
- [ ] A booking holds the berth for 24 hours
";

const ARCHITECTURE_TEXT: &str = "\
# Architecture

## ARCH-PORT-001: Modules
- `office` answers skippers
- `register` keeps bookings

## Tech Stack
- Go and SQLite 3

## Data Flow
The `office` passes a booking to the `register`, which returns a berth.
";

const DATA_TEXT: &str = "\
# Data

## DATA-BERTH-001: Bookings table
```sql
CREATE TABLE bookings (id integer PRIMARY KEY, boat_id integer REFERENCES boats(id), ends text);
CREATE INDEX bookings_of_boat ON bookings(boat_id);
```
";

const API_TEXT: &str = r#"# API

## API-BERTH-001: POST /bookings
**Request**: `{"boat": 7}`

**Response**: `{"berth": "C4"}`

## Error Codes
| Code | Meaning |
|---|---|
| 423 | The harbour is full |
"#;

pub fn project() -> Sandbox {
    Sandbox::new(&[
        (REQUIREMENTS, REQUIREMENTS_TEXT),
        (ARCHITECTURE, ARCHITECTURE_TEXT),
        (DATA, DATA_TEXT),
        (API, API_TEXT),
    ])
}
