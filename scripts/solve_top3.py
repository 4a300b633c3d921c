"""Write the tables of winning chances for two players of Top 3. It takes about a minute."""

from pegboard.top3.solver import duel

if __name__ == "__main__":
    for joker in (False, True):
        path = duel.table_path(joker)
        print(f"{path.name}: {path.write_bytes(b''.join(duel.solve(joker))):,} bytes")
