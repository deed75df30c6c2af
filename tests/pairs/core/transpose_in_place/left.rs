pub fn transpose(m: &mut [[i32; 3]; 3]) {
    let old = *m;
    for i in 0..3 {
        for j in 0..3 {
            m[i][j] = old[j][i];
        }
    }
}
