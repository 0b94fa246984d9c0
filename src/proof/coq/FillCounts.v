(* Works out the counters of a tower's layers. Nothing here is trusted. *)
From Hashlife Require Import Life Tables Grids Stages Seeds Growth Fill Quarters Inventories Cycles.

Fixpoint fold_table {A B} (f : B -> list label -> A -> B) (t : table A) (sofar : B) : B :=
  match t with
  | Nothing => sofar
  | Leaf _ _ key value => f sofar key value
  | Fork zero one ended => fold_table f ended (fold_table f one (fold_table f zero sofar))
  end.

Fixpoint histories (below : results) (named : naming) (m left steps : nat) (g : grid label) : list (four (list label)) :=
  match left with
  | O => []
  | S left' => children named m steps g :: histories below named m left' (S steps) (sweep below g)
  end.

(* For each quarter, its children by digit. *)
Definition rows_for (below : results) (named : naming) (up : layer) (block : list label) : four (list (list label)) :=
  let all := match block with
             | [a; b; c; d] => histories below named (factor up) (factor up) 0 (joined up a b c d)
             | _ => []
             end in
  Four (map north_west all) (map north_east all) (map south_west all) (map south_east all).

Record register := { by_rows : table label; by_kind : table (list (list label)); unused : label }.

(* Quarters with the same children are of one kind. *)
Definition enter (all : register) (own : list (list label)) : register * label :=
  if forallb (fun row => match row with [] => true | _ => false end) own then (all, empty) else
  let key := flat_map (cons unknown) own in
  match find (by_rows all) key with
  | Some kind => (all, kind)
  | None => (Build_register (insert (by_rows all) key (unused all)) (insert (by_kind all) [unused all] own)
               (Pos.succ (unused all)), unused all)
  end.

Definition level_of (below : results) (named : naming) (up : layer) : level :=
  let '(all, known) := fold_table (fun '(all, known) block _ =>
      let own := rows_for below named up block in
      let (all, nw) := enter all (north_west own) in let (all, ne) := enter all (north_east own) in
      let (all, sw) := enter all (south_west own) in let (all, se) := enter all (south_east own) in
      (all, insert known block (Four nw ne sw se)))
    (blocks up) (Build_register Nothing Nothing seed, Nothing) in
  Build_level up known (by_kind all).

Fixpoint levels_of (below : results) (named : naming) (all : list layer) : list level :=
  match all with
  | [] => []
  | up :: rest => let own := level_of below named up in own :: levels_of (look_up (blocks up)) (kinds_in (names own)) rest
  end.

(* A tower of its own for the start, which is the first image of the last listing. *)
Definition finite_levels (r : rule) (given : list listing) : list level :=
  levels_of (cell_result r) cell_kinds
    (rev (map made (fst (solve_grid (solve (cell_result r) (length given)) (rev (map draft_of given)) first_grid)))).

(* The labels' kinds serve two layers, so each quarter has its own. *)
Definition distinct_names (known : table label) : table (four label) :=
  fst (fold_table (fun '(sofar, n) block _ => (insert sofar block (Four n~0~0 n~0~1 n~1~0 n~1~1)%positive, Pos.succ n))
         known (Nothing, xH)).

Definition rows_above (below : results) (named : naming) (lower : list level) (up : layer) (known : table (four label)) :=
  let '(below, named) := fold_left (fun _ (own : level) => (look_up (blocks own), kinds_in (names own))) lower (below, named) in
  fold_table (fun sofar block own =>
      let all := rows_for below named up block in
      fold_left (fun sofar pick => insert sofar [fst pick own] (snd pick all))
        [(north_west, north_west); (north_east, north_east); (south_west, south_west); (south_east, south_east)] sofar)
    known Nothing.

Definition counted_of (r : rule) (c : certificate) : counted :=
  let known := distinct_names (label_blocks c) in
  let lower := levels_of (cell_result r) cell_kinds (tile_layers c) in
  let inner := levels_of (look_up (label_blocks c)) (kinds_in known) (inner_layers c) in
  {| lower_levels := lower; label_images := label_tiles c;
     label_rows := rows_above (cell_result r) cell_kinds lower (Build_layer 1 (label_tiles c) Nothing) known;
     label_results := label_blocks c; label_names := known;
     inner_levels := inner; outer_factor := last_factor c; outer_images := last_images c;
     outer_rows := rows_above (look_up (label_blocks c)) (kinds_in known) inner
                     (Build_layer (last_factor c) (last_images c) Nothing) known |}.
