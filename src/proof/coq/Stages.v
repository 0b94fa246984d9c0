(* A *stage* gives labels a meaning as tiles of some side, and says what two by two of them become
   after half a side of generations. The lowest has tiles of 2 by 2 cells. A *layer* makes the next
   stage, with m by m labels of the one below as the image of each of its own. Hashlife is a tower
   of layers with m = 2, and a substitution is a layer that stands on itself. *)
Require Import Bool Lia List ZArith.
From Hashlife Require Import Life Tables Grids Counting.
Import ListNotations.
Open Scope Z_scope.

(* In every stage, these stand for dead cells, and for any cells at all. *)
Notation empty := xH (only parsing).
Notation unknown := (xO xH) (only parsing).

Definition results := label -> label -> label -> label -> label.

Record stage := {
  half : Z;
  result : results;
  shows : pattern -> Z -> Z -> label -> Prop; (* in the tile from x and y on *)
  population : label -> Z;
  fits : list (Z * Z) -> Z -> Z -> label -> bool
}.

Definition side (s : stage) : Z := 2 * half s.

Lemma after_after r t u p : 0 <= t -> 0 <= u -> after r t (after r u p) = after r (u + t) p.
Proof.
  intros. unfold after. rewrite Z.add_comm, Z2Nat.inj_add by easy.
  induction (Z.to_nat t); simpl; congruence.
Qed.

Definition agree (p q : pattern) (x y size : Z) : Prop :=
  forall cx cy, inside x y size size cx cy -> p cx cy = q cx cy.

Record sound (r : rule) (s : stage) : Prop := {
  half_positive : 0 < half s;
  result_sound : forall p x y a b c d,
    shows s p x y a -> shows s p (x + side s) y b ->
    shows s p x (y + side s) c -> shows s p (x + side s) (y + side s) d ->
    shows s (after r (half s) p) (x + half s) (y + half s) (result s a b c d);
  unknown_sound : forall p x y, shows s p x y unknown;
  empty_sound : forall p x y, agree p (pattern_of []) x y (side s) -> shows s p x y empty;
  population_sound : forall p x y l,
    shows s p x y l -> has 1 p x y (side s) (side s) (population s l);
  fits_sound : forall p cells x y l,
    agree p (pattern_of cells) x y (side s) -> fits s cells x y l = true -> shows s p x y l
}.

Lemma side_positive r s : sound r s -> 0 < side s.
Proof. intros ?%half_positive. unfold side. lia. Qed.

(* ---- The lowest stage. A label's four low bits are its cells, in reading order. ---- *)

Definition low_bit (l : label) : bool := match l with xI _ => true | _ => false end.

Definition cells_of (l : label) : option (bool * bool * bool * bool) :=
  match l with
  | empty => Some (false, false, false, false)
  | (xO b | xI b) =>
      let c := Pos.div2 b in
      match c with
      | xH => None
      | _ => Some (low_bit l, low_bit b, low_bit c, low_bit (Pos.div2 c))
      end
  end.

Definition label_of (a b c d : bool) : label :=
  let add (bit : bool) l := if bit then xI l else xO l in
  if a || b || c || d then add a (add b (add c (add d xH))) else empty.

Definition cell_result (r : rule) : results := fun nw ne sw se =>
  match cells_of nw, cells_of ne, cells_of sw, cells_of se with
  | Some (a, b, e, f), Some (c, d, g, h), Some (i, j, m, n), Some (k, l, o, p) =>
      label_of (lives r f [a; b; c; e; g; i; j; k]) (lives r g [b; c; d; f; h; j; k; l])
               (lives r j [e; f; g; i; k; m; n; o]) (lives r k [f; g; h; j; l; n; o; p])
  | _, _, _, _ => unknown
  end.

Definition cells_at (p : pattern) (x y : Z) := (p x y, p (x + 1) y, p x (y + 1), p (x + 1) (y + 1)).

Definition cell_stage (r : rule) : stage := {|
  half := 1;
  result := cell_result r;
  shows p x y l := match cells_of l with Some cells => cells = cells_at p x y | None => True end;
  population l :=
    match cells_of l with
    | Some (a, b, c, d) => (Z.b2z a + Z.b2z b) + (Z.b2z c + Z.b2z d)
    | None => 0
    end;
  fits cells x y l :=
    let '(a, b, c, d) := cells_at (pattern_of cells) x y in (l =? label_of a b c d)%positive
|}.

Lemma cells_of_label a b c d : cells_of (label_of a b c d) = Some (a, b, c, d).
Proof. now destruct a, b, c, d. Qed.

Lemma cells_agree p q x y : agree p q x y 2 -> cells_at p x y = cells_at q x y.
Proof. intros same. unfold cells_at. now rewrite !same by (unfold inside; lia). Qed.

Lemma cell_stage_sound r : sound r (cell_stage r).
Proof.
  split; cbn [half result shows population fits cell_stage]; change (side _) with 2.
  - easy.
  - intros p x y a b c d. unfold cell_result.
    destruct (cells_of a); [intros ->|easy]. destruct (cells_of b); [intros ->|easy].
    destruct (cells_of c); [intros ->|easy]. destruct (cells_of d); [intros ->|easy].
    unfold cells_at. rewrite cells_of_label. change (after r 1 p) with (next r p). unfold next.
    rewrite !Z.add_simpl_r. now replace (x + 2) with (x + 1 + 1) by ring;
      replace (y + 2) with (y + 1 + 1) by ring.
  - easy.
  - intros p x y ->%cells_agree. easy.
  - intros p x y l. destruct (cells_of l); [intros ->|intros; now apply has_none].
    assert (row : forall y, has 1 p x y 2 1 (Z.b2z (p x y) + Z.b2z (p (x + 1) y))).
    { intros. eapply has_both; try apply has_cell; unfold inside; lia. }
    eapply has_both; try apply row; unfold inside; lia.
  - intros p cells x y l ->%cells_agree ->%Pos.eqb_eq. now rewrite cells_of_label.
Qed.

(* ---- Layers ---- *)

Record layer := { factor : nat; images : table (grid label); blocks : table label }.

Definition image (up : layer) (l : label) : grid label :=
  match l with
  | empty | unknown => filled (factor up) l
  | _ => match find (images up) [l] with Some g => g | None => filled (factor up) unknown end
  end.

Definition look_up (known : table label) : results := fun a b c d =>
  match a, b, c, d with
  | empty, empty, empty, empty => empty
  | _, _, _, _ => match find known [a; b; c; d] with Some l => l | None => unknown end
  end.

Definition joined (up : layer) (a b c d : label) : grid label :=
  beside (image up a) (image up b) ++ beside (image up c) (image up d).

Definition run (below : results) (steps : nat) (g : grid label) : grid label :=
  Nat.iter steps (sweep below) g.

Definition equal_grids : grid label -> grid label -> bool := equal_lists equal_keys.

Lemma equal_grids_sound first second : equal_grids first second = true -> first = second.
Proof. apply equal_lists_sound, equal_keys_sound. Qed.

(* The image of a block runs into the image of its result. *)
Definition check_block (below : results) (up : layer) (block : list label) (l : label) : bool :=
  match block with
  | [a; b; c; d] => equal_grids (run below (factor up) (joined up a b c d)) (image up l)
  | _ => false
  end.

Definition check_layer (below : results) (up : layer) : bool :=
  (0 <? factor up)%nat && all_entries (fun _ => is_square (factor up)) (images up) &&
  check_block below up [empty; empty; empty; empty] empty &&
  all_entries (check_block below up) (blocks up).

Definition near (x y size : Z) : list (Z * Z) -> list (Z * Z) :=
  let right := x + size in let bottom := y + size in
  filter (fun '(cx, cy) => (x <=? cx) && (cx <? right) && (y <=? cy) && (cy <? bottom)).

Lemma near_agrees x y size cells : agree (pattern_of cells) (pattern_of (near x y size cells)) x y size.
Proof.
  intros cx cy [? ?]. unfold pattern_of, near. induction cells as [|[a b] cells IH]; [easy|].
  cbn [filter existsb]. rewrite IH. destruct (_ && (b <? _)) eqn:kept; [easy|]. cbn [fst snd].
  destruct (Z.eqb_spec a cx), (Z.eqb_spec b cy); try easy.
  rewrite !andb_false_iff, !Z.leb_gt, !Z.ltb_ge in kept. lia.
Qed.

Definition lift (s : stage) (up : layer) : stage :=
  let populations := map_table (total (population s) (factor up)) (images up) in
  let own_half := Z.of_nat (factor up) * half s in
  {|
    half := own_half;
    result := look_up (blocks up);
    shows p x y l := across (shows s p) (side s) x y (image up l);
    population l :=
      match l, find populations [l] with
      | (empty | unknown), _ | _, None => 0
      | _, Some n => n
      end;
    fits cells x y l :=
      match l, near x y (2 * own_half) cells with
      | empty, [] => true
      | _, own => all_across (fits s own) (side s) x y (image up l)
      end
  |}.

Lemma lift_side s up : side (lift s up) = Z.of_nat (factor up) * side s.
Proof. unfold side, lift. cbn [half]. ring. Qed.

Lemma run_sound r s p x y g steps : sound r s -> across (shows s p) (side s) x y g ->
  let t := Z.of_nat steps * half s in
  across (shows s (after r t p)) (side s) (x + t) (y + t) (run (result s) steps g).
Proof.
  intros good start. pose proof (half_positive r s good). induction steps as [|steps IH].
  - simpl. now rewrite !Z.add_0_r.
  - cbv zeta in *. set (t := Z.of_nat steps * half s) in *.
    replace (Z.of_nat (S steps) * half s) with (t + half s) by lia.
    rewrite !Z.add_assoc, <- after_after by lia.
    eapply across_move; [intros ? ? ? moved; exact moved|].
    eapply across_sweep; [|exact IH]. now apply result_sound.
Qed.

Section Lifting.
  Variables (r : rule) (s : stage) (up : layer).
  Hypotheses (good : sound r s) (checked : check_layer (result s) up = true).

  Lemma image_square l : is_square (factor up) (image up l) = true.
  Proof.
    pose proof checked as [[[_ squares]%andb_true_iff _]%andb_true_iff _]%andb_true_iff.
    unfold image. destruct (find (images up) [l]) eqn:found;
      [apply (find_all _ _ _ _ squares) in found|]; destruct l as [|[]|]; auto using filled_square.
  Qed.

  Lemma joined_sound p x y a b c d : let s' := lift s up in
    shows s' p x y a -> shows s' p (x + side s') y b ->
    shows s' p x (y + side s') c -> shows s' p (x + side s') (y + side s') d ->
    across (shows s p) (side s) x y (joined up a b c d).
  Proof. cbv zeta. rewrite lift_side. apply across_four; apply image_square. Qed.

  Lemma lift_sound : sound r (lift s up).
  Proof.
    pose proof checked as [[[size%Nat.ltb_lt _]%andb_true_iff void]%andb_true_iff all]%andb_true_iff.
    pose proof (half_positive r s good). pose proof (side_positive r s good).
    assert (anything : forall p x y, shows (lift s up) p x y unknown).
    { intros. apply across_filled; [lia|]. intros. now apply (unknown_sound r). }
    assert (nothing : forall p x y,
      agree p (pattern_of []) x y (side (lift s up)) -> shows (lift s up) p x y empty).
    { rewrite lift_side. intros p x y dead. apply across_filled; [lia|]. intros.
      apply (empty_sound r); [easy|]. intros cx cy [? ?]. apply dead. unfold inside. lia. }
    split; try easy.
    - cbn [half lift]. nia.
    - intros p x y a b c d ? ? ? ?. cbn [result lift].
      assert (look_up (blocks up) a b c d = unknown \/
              check_block (result s) up [a; b; c; d] (look_up (blocks up) a b c d) = true)
        as [->|same%equal_grids_sound]; [|easy|].
      { unfold look_up. destruct (find (blocks up) [a; b; c; d]) eqn:found;
          [apply (find_all _ _ _ _ all) in found|]; destruct a, b, c, d; auto. }
      cbn [shows lift half]. rewrite <- same. now apply run_sound, joined_sound.
    - intros p x y l. rewrite lift_side. cbn [shows population lift].
      assert (counted : forall g, across (shows s p) (side s) x y g ->
        has 1 p x y (Z.of_nat (factor up) * side s) (Z.of_nat (factor up) * side s)
          (total (population s) (factor up) g)).
      { intros g shown. apply has_total; [lia|]. rewrite <- (Z.add_0_r x), <- (Z.add_0_r y).
        eapply across_move; [|exact shown]. intros. rewrite !Z.add_0_r.
        now apply (population_sound r). }
      unfold image. destruct l as [|[]|]; rewrite ?find_map; try destruct (find _ _);
        cbn [option_map]; auto; intros; now apply has_none.
    - intros p cells x y l same. cbn [fits lift].
      change (2 * _) with (side (lift s up)). set (own := near _ _ _ cells).
      assert (local : agree p (pattern_of own) x y (side (lift s up))).
      { intros cx cy ?. rewrite same by easy. now apply near_agrees. }
      assert (all_across (fits s own) (side s) x y (image up l) = true -> shows (lift s up) p x y l).
      { rewrite lift_side in local. eapply across_tested; [lia|apply image_square|].
        intros x' y' item ? ? ? ?. apply (fits_sound r); [easy|].
        intros cx cy [? ?]. apply local. unfold inside. lia. }
      clearbody own. destruct l, own; auto.
  Qed.
End Lifting.

(* ---- Towers. Their layers are listed from the lowest. ---- *)

Definition tower (s : stage) (layers : list layer) : stage := fold_left lift layers s.

Fixpoint check_tower (below : results) (layers : list layer) : bool :=
  match layers with
  | [] => true
  | up :: rest => check_layer below up && check_tower (look_up (blocks up)) rest
  end.

Lemma tower_sound r layers : forall s,
  sound r s -> check_tower (result s) layers = true -> sound r (tower s layers).
Proof.
  induction layers; [easy|]. intros s good [? ?]%andb_true_iff.
  apply IHlayers; [now apply lift_sound|easy].
Qed.
