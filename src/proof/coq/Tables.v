(* Maps from lists of labels. They are only searched, so nothing is proved of how they are built. *)
Require Import Bool List ZArith.
Import ListNotations.
Open Scope Z_scope.

Definition label := positive.

Fixpoint equal_lists {A} (equal : A -> A -> bool) (first second : list A) : bool :=
  match first, second with
  | [], [] => true
  | a :: first', b :: second' => if equal a b then equal_lists equal first' second' else false
  | _, _ => false
  end.

Lemma equal_lists_sound {A} (equal : A -> A -> bool) :
  (forall a b, equal a b = true -> a = b) ->
  forall first second, equal_lists equal first second = true -> first = second.
Proof.
  intros sound. induction first as [|a first IH]; intros [|b second]; simpl; try easy.
  destruct (equal a b) eqn:same; [|easy]. intros rest. f_equal; auto.
Qed.

Definition equal_keys : list label -> list label -> bool := equal_lists Pos.eqb.

Lemma equal_keys_sound first second : equal_keys first second = true -> first = second.
Proof. apply equal_lists_sound. apply Pos.eqb_eq. Qed.

(* A fork goes by the next bit of the key, or the end of a label. A leaf has the bits that are
   left, and its whole key. *)
Inductive table (A : Type) :=
| Nothing
| Leaf (bits : positive) (later key : list label) (value : A)
| Fork (zero one ended : table A).
Arguments Nothing {A}.
Arguments Leaf {A}.
Arguments Fork {A}.

Fixpoint seek {A} (t : table A) (bits : positive) (later key : list label) : option A :=
  match t with
  | Nothing => None
  | Leaf _ _ own value => if equal_keys own key then Some value else None
  | Fork zero one ended =>
      match bits, later with
      | xO rest, _ => seek zero rest later key
      | xI rest, _ => seek one rest later key
      | xH, first :: rest => seek ended first rest key
      | xH, [] => seek ended xH [] key
      end
  end.

Definition find {A} (t : table A) (key : list label) : option A := seek t (hd xH key) (tl key) key.

Fixpoint all_entries {A} (test : list label -> A -> bool) (t : table A) : bool :=
  match t with
  | Nothing => true
  | Leaf _ _ key value => test key value
  | Fork zero one ended => all_entries test zero && all_entries test one && all_entries test ended
  end.

Lemma find_all {A} test (t : table A) key value :
  all_entries test t = true -> find t key = Some value -> test key value = true.
Proof.
  unfold find. generalize (hd xH key) (tl key).
  induction t as [|? ? own ?|? ? ? ? ? ?]; simpl; intros bits' later' all found.
  - easy.
  - destruct (equal_keys own key) eqn:same; [|easy]. apply equal_keys_sound in same. congruence.
  - rewrite !andb_true_iff in all. destruct all as [[? ?] ?]. destruct bits', later'; eauto.
Qed.

Fixpoint map_table {A B} (f : A -> B) (t : table A) : table B :=
  match t with
  | Nothing => Nothing
  | Leaf bits later key value => Leaf bits later key (f value)
  | Fork zero one ended => Fork (map_table f zero) (map_table f one) (map_table f ended)
  end.

Lemma find_map {A B} (f : A -> B) t key : find (map_table f t) key = option_map f (find t key).
Proof.
  unfold find. generalize (hd xH key) (tl key).
  induction t as [|? ? own ?|]; simpl; intros bits' later'.
  - easy.
  - now destruct (equal_keys own key).
  - destruct bits', later'; auto.
Qed.

Definition branch {A} (change : table A -> positive -> list label -> table A)
    (zero one ended : table A) (bits : positive) (later : list label) : table A :=
  match bits, later with
  | xO rest, _ => Fork (change zero rest later) one ended
  | xI rest, _ => Fork zero (change one rest later) ended
  | xH, _ => Fork zero one (change ended (hd xH later) (tl later))
  end.

Fixpoint plant {A} (fuel : nat) key (value : A) t bits later : table A :=
  match fuel, t with
  | S fuel', Fork zero one ended => branch (plant fuel' key value) zero one ended bits later
  | S fuel', Leaf old_bits old_later old_key old =>
      plant fuel' key value
        (branch (fun _ b l => Leaf b l old_key old) Nothing Nothing Nothing old_bits old_later)
        bits later
  | _, _ => Leaf bits later key value
  end.

Definition longest_path : nat := Z.to_nat 20000.

(* For a key that the table lacks. *)
Definition insert {A} (t : table A) (key : list label) (value : A) : table A :=
  plant longest_path key value t (hd xH key) (tl key).
