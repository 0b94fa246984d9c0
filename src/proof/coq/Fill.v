(* Makes a certificate from lists, and works out the blocks of the lower layers as Hashlife does.
   Nothing here is trusted: the checker goes through every block again. *)
Require Import List ZArith.
From Hashlife Require Import Life Tables Grids Stages Seeds Growth.
Import ListNotations.
Open Scope Z_scope.

(* A layer that is still growing. *)
Record draft := { made : layer; by_image : table label; fresh : label }.

Definition solver := list draft -> label -> label -> label -> label -> list draft * label.

Fixpoint solve_row (solve : solver) (state : list draft) (top bottom : list label) :=
  match top, bottom with
  | a :: (b :: _) as top', c :: (d :: _) as bottom' =>
      let (state, l) := solve state a b c d in
      let (state, rest) := solve_row solve state top' bottom' in (state, l :: rest)
  | _, _ => (state, [])
  end.

Fixpoint solve_grid (solve : solver) (state : list draft) (g : grid label) :=
  match g with
  | top :: (bottom :: _) as g' =>
      let (state, row) := solve_row solve state top bottom in
      let (state, rest) := solve_grid solve state g' in (state, row :: rest)
  | _ => (state, [])
  end.

Definition solve_block (solve : solver) (state : list draft) (up : layer) (a b c d : label) :=
  Nat.iter (factor up) (fun '(state, g) => solve_grid solve state g) (state, joined up a b c d).

Definition with_image (own : draft) (g : grid label) : draft :=
  {| made := {| factor := factor (made own); images := insert (images (made own)) [fresh own] g;
                blocks := blocks (made own) |};
     by_image := insert (by_image own) (concat g) (fresh own);
     fresh := Pos.succ (fresh own) |}.

Definition with_block (own : draft) (block : list label) (l : label) : draft :=
  {| made := {| factor := factor (made own); images := images (made own);
                blocks := insert (blocks (made own)) block l |};
     by_image := by_image own; fresh := fresh own |}.

(* The state lists the drafts from the top. *)
Fixpoint solve (lowest : results) (depth : nat) (state : list draft) (a b c d : label) :=
  match depth, state with
  | S depth', own :: lower =>
      match look_up (blocks (made own)) a b c d with
      | unknown =>
          let (lower, g) := solve_block (solve lowest depth') lower (made own) a b c d in
          match find (by_image own) (concat g) with
          | Some l => (with_block own [a; b; c; d] l :: lower, l)
          | None => (with_block (with_image own g) [a; b; c; d] (fresh own) :: lower, fresh own)
          end
      | l => (state, l)
      end
  | _, _ => (state, lowest a b c d)
  end.

(* ---- From lists. Long ones come in pieces, which are easier on the parser. ---- *)

Definition each {A B} (f : A -> B -> A) (pieces : list (list B)) (first : A) : A :=
  fold_left (fun sofar piece => fold_left f piece sofar) pieces first.

(* An image is its labels in reading order, where -n stands for n empty ones. *)
Definition unpack (m : nat) (packed : list Z) : grid label :=
  let labels := flat_map (fun n =>
    match n with Zpos l => [l] | _ => repeat empty (Z.abs_nat n) end) packed in
  (fix rows n rest := match n with O => [] | S n' => firstn m rest :: rows n' (skipn m rest) end)
    m labels.

(* The images are those of the labels from the seed on. *)
Record listing := { listed_factor : nat; listed_images : list (list (list Z)) }.

Definition draft_of (given : listing) : draft :=
  let m := listed_factor given in
  each (fun own packed => with_image own (unpack m packed)) (listed_images given)
    {| made := {| factor := m; images := Nothing; blocks := Nothing |};
       by_image := insert Nothing (concat (filled m empty)) empty; fresh := seed |}.

Definition images_of (given : listing) : table (grid label) :=
  fst (each (fun '(sofar, l) packed => (insert sofar [l] (unpack (listed_factor given) packed), Pos.succ l))
         (listed_images given) (Nothing, seed)).

(* Four labels, their result, and their two weights. *)
Definition block_key (line : list Z) : list label := map Z.to_pos (firstn 4 line).

(* The layers below one whose blocks are given. *)
Definition layers_below (lowest : results) (given : list listing) (up : layer) (lines : list (list (list Z))) :=
  let visit state line :=
    match state, block_key line with
    | _ :: _, [a; b; c; d] => fst (solve_block (solve lowest (length given)) state up a b c d)
    | _, _ => state
    end in
  rev (map made (each visit lines (rev (map draft_of given)))).

Definition fill (r : rule) (tiles : list listing) (labels : listing) (inner : list listing)
    (last : listing) (lines : list (list (list Z))) : certificate :=
  let known := each (fun sofar line => insert sofar (block_key line) (Z.to_pos (nth 4 line 0))) lines Nothing in
  let own given := {| factor := listed_factor given; images := images_of given; blocks := known |} in
  let label_layer := own labels in
  let last_layer := own last in
  {| tile_layers := layers_below (cell_result r) tiles label_layer lines;
     label_tiles := images label_layer;
     label_blocks := known;
     inner_layers := layers_below (look_up known) inner last_layer lines;
     last_factor := factor last_layer;
     last_images := images last_layer;
     weights := each (fun sofar line =>
       match skipn 5 line with
       | [weight; gain] => insert sofar (block_key line) (weight, gain)
       | _ => sofar
       end) lines Nothing |}.
