pub fn transpose(m: &mut [[i32; 3]; 3]) {
    for i in 0..3 {
        for j in i + 1..3 {
            (m[i][j], m[j][i]) = (m[j][i], m[i][j]);
        }
    }
}
