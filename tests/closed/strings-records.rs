pub fn f() -> u64 {
    let mut table = String::new();
    for id in 0..170_000u64 {
        table += &format!("{id}, user{} ,{}\n", id * 37 % 1000, id * id % 9973);
    }
    let mut total = 0;
    for line in table.lines() {
        let fields: Vec<&str> = line.split(',').map(str::trim).collect();
        let name = fields[1].to_uppercase();
        if name.starts_with("USER1") || name.contains("99") {
            total += fields[2].parse::<u64>().unwrap();
        }
        total += name.replace("USER", "#").len() as u64;
    }
    total
}
